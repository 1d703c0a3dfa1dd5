description: The mention head with one round of routing and with three, from random vectors.
recipes: [icd10-es]
settings:
  label_vectors: random
  vectors.source: random
  mentions.rows_per_epoch: 20000
  training.epochs: 3
vary: {model.routing_iterations: [1, 3]}
metric: micro_f1
