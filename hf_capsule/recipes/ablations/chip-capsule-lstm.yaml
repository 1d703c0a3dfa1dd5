description: The criteria paper's Capsule+LSTM, with its settings.
tokenizer: {segmenter: jieba, min_documents: 2}
vectors: {source: word2vec}
model:
  reading_length: 30
  embedding_size: 256
  encoder: lstm
  hidden_size: 128
  head: capsule
  routing_iterations: 2
  capsule_size: 16
  dropout: 0.5
training: {epochs: 15, batch_size: 64, learning_rate: 0.001}
