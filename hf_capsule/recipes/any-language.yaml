description: A small model from scratch, for a language that no bundled model reads, offline.
# Words are hashed, so that none of the data's is saved.
tokenizer: {segmenter: english, max_words: 0, hashed_words: 32768}
vectors: {source: word2vec}
model: {embedding_size: 128, hidden_size: 96, routing_iterations: 1, dropout: 0.3, word_dropout: 0.1}
training: {epochs: 6, batch_size: 16, learning_rate: 0.003, adversarial: 1.0}
