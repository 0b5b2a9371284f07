# The scheme of the WHoW corpus (Chen, Lau and Frermann 2024, arXiv 2410.15551), in our own words.
format_version: 1
id: chen-whow
title: WHoW (motives, dialogue acts and targets of a moderator)
tagged: facilitators
guidance:
  - Tag each sentence of the moderator. It has any number of motives, perhaps none, one act and one target.
  - Background that leads up to a question is a supplement. Only the sentence that asks is probing.
dimensions:
  why:
    title: The moderator's motives
    per_move: any
    tags:
      informational:
        definition: Gives or seeks content that bears on the topic.
        examples: ["Why would a ban not work?"]
        near_misses: [{text: "You have one minute.", instead: coordinative}]
      coordinative:
        definition: Keeps the event to its rules, plan, time and order of speakers.
        examples: ["We now move to closing statements."]
        near_misses: [{text: "It is lovely to have you here.", instead: social}]
      social:
        definition: Tends the mood and the relations between those present.
        examples: ["It is lovely to have you here."]
        near_misses: [{text: "Our guest teaches law.", instead: informational}]
  how:
    title: The dialogue act
    per_move: one
    tags:
      probing:
        definition: Asks a speaker for a response.
        examples: ["What would you do instead?"]
        near_misses: [{text: "How do you answer your opponent's point?", instead: confronting}]
      confronting:
        definition: Asks one speaker to answer what another has said.
        examples: ["How do you answer your opponent's point?"]
        near_misses: [{text: "Why do you believe that?", instead: probing}]
      instruction:
        definition: Commands, directs or halts someone.
        examples: ["Please let her finish."]
        near_misses: [{text: "The vote comes at the end of the evening.", instead: supplement}]
      interpretation:
        definition: Restates, clarifies or connects what was said earlier.
        examples: ["So your point is that the law came too late."]
        near_misses: [{text: "The law was passed two years ago.", instead: supplement}]
      supplement:
        definition: Adds information or a view, without asking anything of anyone.
        examples: ["The law was passed two years ago."]
        near_misses: [{text: "Thanks very much.", instead: utility}]
      utility:
        definition: Anything else, such as thanks, greetings and fragments.
        examples: ["Thanks very much."]
        near_misses: [{text: "Go ahead.", instead: instruction}]
  who:
    title: The target
    per_move: one
    tags:
      speaker: {definition: "One speaker, who is kept beside the tag.", addresses_one: true}
      all-speakers: {definition: "All the speakers, but not the audience."}
      support-team: {definition: The side that argues for the motion.}
      against-team: {definition: The side that argues against the motion.}
      audience: {definition: "The audience, or a member of it."}
      everyone: {definition: Speakers and audience together.}
      self: {definition: The moderator alone.}
      unknown: {definition: The target cannot be told.}
