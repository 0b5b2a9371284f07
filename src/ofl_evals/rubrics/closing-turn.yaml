format_version: 1
id: closing-turn
title: The closing turn
unit: final_turn
criterion: >-
  A strong close gives back the participant's own specific points, and invites the participant to correct them or add to
  them before the conversation ends. It needs both. A close is weak if it is a generic thank-you, if it sums up without
  checking, if it asks a question without giving anything back, or if the points are someone else's.
source: The idea is the Open Facilitation Library's. The wording is model-written, and no facilitator has confirmed it.
