description: A coder for a table of your own codes and names, in any language, offline.
limits:
  - It knows the table's names and the wordings of its training notes, and few paraphrases of them.
  - It applies no coding guidelines.
tokenizer: {segmenter: english+shapes, max_words: 0}  # no word of the data is saved
vectors: {source: random}
word_vectors: {source: random}
model:
  embedding_size: 128
  word_embedding_size: 16
  hidden_size: 96
  routing_iterations: 1
  dropout: 0.2
  word_dropout: 0.03
mentions: {rows_per_epoch: 40000, note_repeats: 2}
training: {epochs: 4, batch_size: 128, learning_rate: 0.004, storage: float16}
