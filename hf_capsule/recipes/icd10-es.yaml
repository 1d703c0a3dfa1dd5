extends: any-codes
description: Finds the conditions in a Spanish clinical note, and suggests their CIE-10-ES codes.
limits:
  - A language model wrote the Spanish names of its codes and its status rules, and no clinician checked them.
  - It applies no coding guidelines.
tokenizer: {max_words: 100000, min_documents: 2}
vectors: {source: table, name: google-bert/bert-base-multilingual-cased}
mentions: {codes: icd10-es-codes.tsv, synonyms: icd10-es-codes.tsv}
training: {labels_include_denied: true}  # as CodiEsp's do
