# Fora's strategies beside our tags, matched by their definitions. It has not been checked on Fora itself.
# `provide-example` and the two sharing types have no counterpart.
format_version: 1
codebook: fora
classes:
  affirms or thanks:
    labels: [express-affirmation, express-appreciation]
    tags: [encouragement]
  invites one person:
    labels: [specific-invitation]
    tags: [open-question, closed-question, instruction]
    together_with: [facilitator-to-individual]
    unless: [probing-question, clarifying-question]
  invites the group:
    labels: [open-invitation]
    tags: [open-question, closed-question]
    together_with: [facilitator-to-group]
  connects:
    labels: [make-connections]
    tags: [synthesis, summary]
  follows up:
    labels: [follow-up-question]
    tags: [probing-question, clarifying-question]
