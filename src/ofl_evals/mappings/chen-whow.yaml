# WHoW's acts beside our tags. Its `supplement` and `utility` are all else.
format_version: 1
codebook: chen-whow
classes:
  asks:
    labels: [probing, confronting]
    tags: [open-question, closed-question, probing-question, clarifying-question]
  instructs:
    labels: [instruction]
    tags: [instruction, time-management, redirect]
  interprets:
    labels: [interpretation]
    tags: [paraphrase, summary]
