extends: icd10-en-wording
description: Finds the conditions in an English clinical note, and suggests their billable ICD-10-CM codes.
limits:
  - It has seen no hospital's own notes. Its real text is 500 machine-translated case reports.
  - A language model wrote and labelled its synthetic notes, its everyday names and its table of symptoms, and no clinician checked them.
  - It does not sequence codes or choose a principal diagnosis, and applies no payer's rules.
  - It seldom gives the codes for a visit's reason, for pregnancy, or for an injury's place and activity.
start_from_recipe: icd10-en-wording
tokenizer: {max_words: 0}
model: {dropout: 0.2, word_dropout: 0.05}
mentions: {rows_per_epoch: 20000, note_repeats: 3}
training: {epochs: 3, batch_size: 128, learning_rate: 0.0015}
