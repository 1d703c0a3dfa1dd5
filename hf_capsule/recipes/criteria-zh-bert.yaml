description: Label capsules on bert-base-chinese, for the 44 classes of CHIP2019.
pretrained_encoder: google-bert/bert-base-chinese
model: {head: label_capsule, routing_iterations: 2, chunk_length: 78}
training:
  epochs: 2
  batch_size: 64
  learning_rate: 0.002
  encoder_learning_rate: 0.00015
  frozen_layers: 6
