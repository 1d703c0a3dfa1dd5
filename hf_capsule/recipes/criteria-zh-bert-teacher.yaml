description: bert-base-chinese, trained whole with R-Drop and an adversarial step. It needs a GPU.
pretrained_encoder: google-bert/bert-base-chinese
extra_examples: synthetic-criteria.tsv
model: {head: max_pool, chunk_summary: true, chunk_length: 126}
training:
  epochs: 4
  batch_size: 96
  learning_rate: 0.001
  encoder_learning_rate: 0.00006
  adversarial: 1.0
  consistency: 1.0
