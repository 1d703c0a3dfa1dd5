description: Four heads under one recipe, to see which form of routing helps with many labels.
recipes: [mimic3-label-capsule]
settings:
  model.routing_iterations: 2
  tokenizer.min_documents: 2
  training.epochs: 12
  training.batch_size: 8
  training.adversarial: 0
vary: {model.head: [max_pool, capsule, label_attention, label_capsule]}
seeds: [0]
metric: micro_f1
