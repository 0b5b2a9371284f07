format_version: 1
id: ofl
title: Why-How-Who
tagged: everyone
guidance:
  - Tag the function, not the punctuation. "Tell me more." is a question, and "So you felt shut out?" is a paraphrase.
  - A question takes exactly one form (open or closed), plus a function (probing, clarifying, challenge) only when it clearly has one.
  - A question that offers an answer to confirm ("Do you mean Friday?") is closed. A polite frame ("Can you tell me how it went?") takes the form of what it asks.
  - Use `statement` only when no other `how` tag fits. Use `backchannel` alone, with no `why`.
  - Give one `why`, the outcome this very move seeks. Add a second only when the move plainly seeks both. When no specific outcome shows, it is `information-sharing`.
  - A move about process takes the `why` of the activity that it names, and otherwise `information-sharing`.
  - A bare "Yeah." or "Right." is a backchannel unless it answers a question or accepts a proposal.
  - A question is probing only if it builds on the other's last answer. The next step of the asker's own line takes only its form.
  - In a rebuttal, only the sentence that contradicts or gives the counter-example is a challenge; its background is a statement.
  - Announcing the next item is time management, even as a fragment; saying how to do the item is an instruction.
  - A statement is `preference-elicitation` only when it voices the speaker's own evaluation or wish. A claim about how things are is `information-sharing`, even after "I think".
  - In a meeting or class, a move goes to the group unless it names, answers or directly reacts to one person.
  - Participants' moves are tagged by the same rules as facilitators'.
dimensions:
  why:
    title: The outcome that the move seeks
    per_move: one-or-more
    counts: facilitators
    tags:
      agreement-building:
        definition: Proposes, tests, records or joins a shared decision or position.
        examples: ["Can we all live with the second option?", "So we are agreed on Tuesday.", "Yes, I agree with that."]
        near_misses:
          - {text: "Which option do you like best?", instead: preference-elicitation}
          - {text: "Yes, it arrived on Monday.", instead: information-sharing}
      preference-elicitation:
        definition: Asks for or gives someone's own opinion, wish, priority, rating, goal or vote.
        examples: ["What matters most to you here?", "On a scale of one to ten, how ready are you?", "I would rather have the blue one."]
        near_misses:
          - {text: "How many people work there?", instead: information-sharing}
          - {text: "What else could we try?", instead: ideation}
      error-surfacing:
        definition: Seeks or points out a flaw, risk, contradiction, objection or untested assumption, or demands the grounds of a claim.
        examples: ["What could go wrong?", "How do you know that?", "That breaks as soon as two people log in."]
        near_misses:
          - {text: "I don't like the colour.", instead: preference-elicitation}
      perspective-taking:
        definition: Seeks, voices or gives back how things look or feel from someone's position, or asks one person to take up another's view.
        examples: ["How do you think your sister saw it?", "You felt shut out.", "What was that like for you?", "Would you respond to her point?"]
        near_misses:
          - {text: "What do you need from him to move on?", instead: conflict-resolution}
          - {text: "So the parcel came on Monday.", instead: information-sharing}
      synthesis:
        definition: Joins two or more contributions or points into a theme, group, link, overview or conclusion.
        examples: ["Three of you have now mentioned trust.", "Which of these cards belong together?", "So far we have cost, timing and staff."]
        near_misses:
          - {text: "So you think it costs too much.", instead: preference-elicitation}
      ideation:
        definition: Asks for, offers or builds on a new idea, option, suggestion or solution.
        examples: ["What else could we try?", "Maybe we could put the button on the side.", "You could talk to your manager."]
        near_misses:
          - {text: "Shall we go with the side button, then?", instead: agreement-building}
      conflict-resolution:
        definition: Names, calms or repairs a dispute or harm between people, or works out what they need from each other.
        examples: ["What needs to happen to put this right?", "Let's take the heat out of this.", "I am sorry for what I said to you."]
        near_misses:
          - {text: "I disagree, the numbers are wrong.", instead: error-surfacing}
      information-sharing:
        definition: Asks for, gives or checks facts, events, explanations or logistics.
        examples: ["The budget is twelve thousand.", "What happened next?", "We have ten minutes left."]
        near_misses:
          - {text: "I think twelve thousand is too much.", instead: preference-elicitation}
      relationship-building:
        definition: Greets, thanks, praises, reassures, jokes, apologizes in passing or makes someone welcome.
        examples: ["Thanks for coming, everyone.", "That took courage.", "How was your weekend?"]
        near_misses:
          - {text: "You are worn out by all this.", instead: perspective-taking}
  how:
    title: What the move does
    per_move: one-or-more
    counts: facilitators
    tags:
      open-question:
        one_of: form
        definition: Asks for an answer in the other's own words (what, how, why, tell me). Calling a name to get that person's answer counts.
        examples: ["What brought you here?", "Tell me more.", "I wonder how that went.", "Maria?"]
        near_misses:
          - {text: "How many days a week?", instead: closed-question}
          - {text: "Why did I do it? Because I had to.", instead: statement}
      closed-question:
        one_of: form
        definition: Asks for yes or no, a choice among given options, or one short fact such as a number, name or date.
        examples: ["Did you call her?", "Red or green?", "How many days a week?", "Any questions?"]
        near_misses:
          - {text: "Could you stand up, please?", instead: instruction}
          - {text: "So you felt shut out?", instead: paraphrase}
      probing-question:
        needs: form
        definition: A question that goes deeper into what the other has just said, for its reasons, detail, an example or what follows from it.
        examples: ["Why does that matter to you?", "Can you give an example?", "And what happened then?"]
        near_misses:
          - {text: "Next, what do we think of the logo?", instead: open-question}
          - {text: "What do you mean by soon?", instead: clarifying-question}
      clarifying-question:
        needs: form
        definition: A question that checks what was said or meant, or whether the asker has understood it.
        examples: ["What do you mean by fair?", "Sorry, this Friday or next?", "Have I got that right?"]
        near_misses:
          - {text: "Why is it unfair?", instead: probing-question}
          - {text: "Does everyone follow?", instead: closed-question}
      challenge:
        definition: Tests or disputes another's claim or assumption with an objection, counter-example or contradiction, as a question or not.
        examples: ["But didn't you just say the opposite?", "What if the funding never comes?", "That can't be right, the sample was tiny."]
        near_misses:
          - {text: "No, I haven't seen it.", instead: statement}
      paraphrase:
        definition: Gives back one point, feeling or meaning that someone else expressed, in the same or new words, adding no view of one's own.
        examples: ["So you felt shut out?", "It sounds like the mornings are hardest.", "She is saying that the law came too late.", "You want to stop, and it scares you."]
        near_misses:
          - {text: "I think you should stop.", instead: statement}
          - {text: "Did you feel shut out?", instead: closed-question}
      summary:
        definition: Gives back several points or a stretch of the conversation. Each sentence of a longer recap counts, and so does its lead-in.
        examples: ["So far we have cost, timing and staff.", "Let me pull together what I have heard.", "You came in worried, tried two things, and neither lasted."]
        near_misses:
          - {text: "Today we will cover cost, timing and staff.", instead: time-management}
      redirect:
        definition: Stops the present line of talk, to bring it back to the subject or steer it elsewhere.
        examples: ["Let's park that and get back to the budget.", "That wasn't my question.", "I want to take this in another direction."]
        near_misses:
          - {text: "Next on the agenda is the budget.", instead: time-management}
      encouragement:
        definition: Affirms, praises, thanks, welcomes or reassures someone, or invites a quiet voice.
        examples: ["Thank you for saying that.", "Good thinking.", "We haven't heard from you yet, and I would like to."]
        near_misses:
          - {text: "Yes, I agree.", instead: statement}
          - {text: "Okay.", instead: backchannel}
      time-management:
        definition: Handles time, pace, the agenda, or the opening, closing and change of items.
        examples: ["Two minutes left.", "Let's move on to item three.", "We will stop there for today."]
        near_misses:
          - {text: "The project ends in May.", instead: statement}
      instruction:
        definition: Directs people to do something in the conversation, gives or takes the floor, or explains its process and rules.
        examples: ["Write one idea on each card.", "Go ahead.", "Only the person with the stone speaks.", "Let her finish."]
        near_misses:
          - {text: "Tell me what happened.", instead: open-question}
          - {text: "You could try walking to work.", instead: statement}
      statement:
        fallback: true
        definition: Gives information, an answer, an opinion, advice, a proposal or a plain hello. A bare yes or no that answers a question counts.
        examples: ["The hall holds eighty.", "I think we should wait.", "No."]
        near_misses:
          - {text: "You think we should wait.", instead: paraphrase}
      backchannel:
        definition: Only shows attention or holds the floor, or is a fragment with no content.
        stands_alone: true
        examples: ["Mm-hm.", "Okay.", "So, um, the"]
        near_misses:
          - {text: "Yes. (answering a question)", instead: statement}
  who:
    title: Who speaks to whom
    per_move: one
    counts: everyone
    tags:
      facilitator-to-group:
        definition: A facilitator addresses everyone, or several people.
        route: {speaker: facilitator, to: group}
        examples: ["What does everyone think?"]
        near_misses:
          - {text: "Maria, what do you think?", instead: facilitator-to-individual}
      facilitator-to-individual:
        definition: A facilitator addresses one person, as always in a conversation of two.
        route: {speaker: facilitator, to: individual}
        examples: ["Maria, what do you think?"]
        near_misses:
          - {text: "Maria has raised the cost; who else sees that?", instead: facilitator-to-group}
      participant-to-facilitator:
        definition: A participant addresses a facilitator, most often to answer them.
        route: {speaker: participant, to: facilitator}
        examples: ["To answer your question, no."]
        near_misses:
          - {text: "Let me show you all my slides.", instead: participant-to-group}
      participant-to-participant:
        definition: A participant addresses one other participant.
        route: {speaker: participant, to: participant}
        examples: ["Tom, where did you get that figure?"]
        near_misses:
          - {text: "I think Tom's figure is wrong, everyone.", instead: participant-to-group}
      participant-to-group:
        definition: A participant addresses everyone, or several people.
        route: {speaker: participant, to: group}
        examples: ["I think we should all try it."]
        near_misses:
          - {text: "Could you repeat the task?", instead: participant-to-facilitator}
