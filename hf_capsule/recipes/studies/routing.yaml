description: Four heads under one recipe, none of which starts from the labels' descriptions.
recipes: [mimic3-label-capsule]
settings:
  label_vectors: random
  model.routing_iterations: 2
  tokenizer.min_documents: 2
  training.epochs: 12
  training.batch_size: 8
  training.adversarial: 0
vary: {model.head: [max_pool, capsule, label_attention, label_capsule]}
metric: micro_f1
