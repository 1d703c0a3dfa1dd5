description: Our best for long notes, with a capsule per label that starts from its description.
tokenizer: {segmenter: english}
vectors: {source: encoder, name: sentence-transformers/all-MiniLM-L6-v2}
model:
  embedding_size: 200
  encoder: lstm
  hidden_size: 128
  head: label_capsule
  routing_iterations: 1
  dropout: 0.3
  word_dropout: 0.1
training: {epochs: 6, batch_size: 16, learning_rate: 0.003, adversarial: 1.0}
