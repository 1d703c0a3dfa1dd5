description: The criteria paper's Table 5.
recipes: [chip-capsule-lstm]
settings: {training.patience: 4}
vary: {training.learning_rate: [0.0001, 0.00033, 0.001, 0.003]}
seeds: [0]
