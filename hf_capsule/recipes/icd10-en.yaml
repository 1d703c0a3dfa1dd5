description: Suggests ICD-10-CM categories for an English clinical note.
limits:
  - It learned from 500 machine-translated case reports and the ICD's wording, and has seen no hospital's own notes.
  - It gives categories (I50), not billable codes (I50.9), and knows no sequencing or reimbursement rules.
  - It codes what a note mentions, symptoms included, and does not tell the patient's conditions from a relative's.
  - It finds few of the categories that no training note had, unless a note uses the ICD's words for them.
  - Its abbreviations and synonyms come from a list that a language model wrote and no clinician checked.
  - The gold codes denied conditions and the model does not, which its recall above counts against it.
tokenizer: {segmenter: english, min_documents: 1, skip_denied: true}
vectors: {source: encoder, name: sentence-transformers/all-MiniLM-L6-v2}
model:
  embedding_size: 192
  encoder: lstm
  hidden_size: 128
  head: label_capsule
  routing_iterations: 1
  dropout: 0.2
  word_dropout: 0.05
icd_wording: {notes_per_epoch: 2600, every_category: true}
training:
  epochs: 11
  batch_size: 8
  learning_rate: 0.003
  adversarial: 2.0
  labels_include_denied: true
  storage: float16
