format_version: 1
id: uptake
title: Uptake
unit: turn
criterion: >-
  A strong turn builds on what was just said: it repeats, rephrases, answers, extends or asks about the substance of the
  last speaker's contribution. A turn is weak if it only acknowledges, or goes on as it would have whatever had been said.
source: After Demszky et al. 2021. The wording is model-written, and no facilitator has confirmed it.
