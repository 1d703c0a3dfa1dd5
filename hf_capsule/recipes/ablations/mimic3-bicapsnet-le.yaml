description: The ICD paper's BiCapsNetLE, with label embeddings, a BiLSTM and dynamic routing.
tokenizer: {segmenter: english, min_documents: 10}
vectors: {source: word2vec}  # for the paper's PubMed vectors, pass --vectors FILE
model:
  embedding_size: 200
  label_similarity: true
  encoder: lstm
  hidden_size: 300
  head: capsule
  ngram_size: 3
  primary_capsule_size: 128
  num_capsules: 16
  capsule_size: 50
  routing_iterations: 3
  readout: dense
  dropout: 0.2
training: {epochs: 30, patience: 3, batch_size: 16, learning_rate: 0.001, schedule: constant}
