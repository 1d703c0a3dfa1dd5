description: The criteria paper's Table 4. Its 246 stands as printed.
recipes: [chip-capsule-lstm]
settings: {training.patience: 4}
vary: {model.hidden_size: [128, 246, 512, 1024]}
seeds: [0]
