format_version: 1
id: neutrality
title: Neutrality
unit: transcript
criterion: >-
  A neutral facilitator guides the process and leaves the substance to the participants: they give differing views the
  same hearing and the same scrutiny, and sum them up fairly. Facilitation is weak here if the facilitator takes a side,
  praises or dismisses a position, asks leading questions, or steers towards an outcome of their own.
source: The wording is model-written, and no facilitator has confirmed it.
