description: The criteria paper's CNN baseline, with max pooling.
extends: chip-capsule-lstm
model: {encoder: cnn, head: max_pool}
