description: Sorts Chinese clinical-trial eligibility criteria into the 44 classes of CHIP2019.
limits:
  - It expects one criterion per text. A sentence that joins several kinds gets `Multiple`.
  - Fourteen classes have under 50 training rows, so their scores are uncertain.
tokenizer: {segmenter: characters+rjieba, min_documents: 2}
vectors: {source: table, name: google-bert/bert-base-chinese}
word_vectors: {source: encoder, name: google-bert/bert-base-chinese}
model:
  embedding_size: 256
  word_embedding_size: 128
  encoder: lstm
  hidden_size: 128
  head: label_capsule
  routing_iterations: 2
  dropout: 0.3
  word_dropout: 0.05
training: {epochs: 8, batch_size: 64, learning_rate: 0.003, adversarial: 2.0, storage: float16}
