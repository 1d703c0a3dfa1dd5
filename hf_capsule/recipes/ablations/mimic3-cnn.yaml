description: The ICD paper's CNN baseline.
extends: mimic3-bicapsnet
model: {encoder: cnn, kernel_sizes: [3, 4, 5], hidden_size: 200, head: max_pool}
