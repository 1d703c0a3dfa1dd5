extends: criteria-zh
description: Sorts Chinese eligibility criteria into CHIP2019's 44 classes, with a pair table.
limits:
  - It expects one criterion per text. A sentence that joins several kinds gets `Multiple`.
  - Fourteen classes have under 50 training rows, so their scores are uncertain.
  - Its synthetic criteria were written and labelled by a language model, and no clinician checked them.
extra_examples: synthetic-criteria.tsv
model: {embedding_size: 192, word_embedding_size: 64}
pair_table: {weight: 3}
