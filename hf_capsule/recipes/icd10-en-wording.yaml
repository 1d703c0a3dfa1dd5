description: The first stage of icd10-en, which learns from the ICD's and our own wording alone.
tokenizer: {segmenter: english+shapes, min_documents: 2}
vectors: {source: encoder, name: sentence-transformers/all-MiniLM-L6-v2}
word_vectors: {source: random}
model:
  embedding_size: 192
  word_embedding_size: 16
  encoder: lstm
  hidden_size: 128
  routing_iterations: 1
  dropout: 0.1
  word_dropout: 0.02
mentions: {rows_per_epoch: 200000}
training:
  epochs: 6
  batch_size: 256
  learning_rate: 0.004
  storage: float16
  labels_include_denied: true  # as CodiEsp's do, so they say nothing of what a coder reports
