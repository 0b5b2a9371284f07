# The labels of the Fora corpus (Schroeder, Roy and Kabbara 2024). The definitions and examples are our own wording.
format_version: 1
id: fora
title: Fora (facilitation strategies and personal sharing)
tagged: everyone
guidance:
  - A move may have several labels or none. Facilitation strategies are given to facilitators' moves.
dimensions:
  facilitation:
    title: Facilitation strategies
    per_move: any
    counts: facilitators
    tags:
      express-affirmation:
        definition: Agrees with or validates what someone shared.
        examples: ["That makes complete sense."]
        near_misses: [{text: "Thank you for telling us.", instead: express-appreciation}]
      express-appreciation:
        definition: Thanks someone for sharing or for taking part.
        examples: ["Thank you for telling us."]
        near_misses: [{text: "You are right about that.", instead: express-affirmation}]
      specific-invitation:
        definition: Invites one particular person to speak.
        examples: ["Noor, would you like to go next?"]
        near_misses: [{text: "Who would like to go next?", instead: open-invitation}]
      open-invitation:
        definition: Invites anyone in the group to speak.
        examples: ["Who would like to go next?"]
        near_misses: [{text: "What happened after you moved?", instead: follow-up-question}]
      provide-example:
        definition: Models an answer, to show the kind of contribution that is sought.
        examples: ["I can start: my value is patience, because of my grandmother."]
        near_misses: [{text: "Two of you mentioned patience.", instead: make-connections}]
      make-connections:
        definition: Links what different people, or different parts of the conversation, have brought up.
        examples: ["That echoes what we heard about the buses."]
        near_misses: [{text: "I hear you.", instead: express-affirmation}]
      follow-up-question:
        definition: Asks someone for more about what they have just shared.
        examples: ["What happened after you moved?"]
        near_misses: [{text: "Noor, it is your turn.", instead: specific-invitation}]
  sharing:
    title: Personal sharing
    per_move: any
    counts: everyone
    tags:
      personal-story:
        definition: Tells of particular events in the speaker's own life.
        examples: ["Last winter our heating failed and a neighbour took us in."]
        near_misses: [{text: "I have always rented.", instead: personal-experience}]
      personal-experience:
        definition: Tells of the speaker's own life or circumstances in general, with no particular event.
        examples: ["I have always rented, and it makes you careful."]
        near_misses: [{text: "One day the landlord changed the locks.", instead: personal-story}]
