description: Label capsules on a BERT that reads a note in chunks, as PLM-ICD does. It wants a GPU.
pretrained_encoder: google-bert/bert-base-uncased  # a clinical encoder should do better
model: {head: label_capsule, routing_iterations: 1, chunk_length: 126}
training: {epochs: 20, patience: 3, batch_size: 8, learning_rate: 0.001}
