description: Suggests ICD-10-CM categories for an English clinical note.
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
icd_wording: {notes_per_epoch: 1000, every_category: true}
training:
  epochs: 12
  batch_size: 8
  learning_rate: 0.003
  labels_include_denied: true
  storage: float16
