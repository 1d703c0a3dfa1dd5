description: The criteria paper's GRU baseline, with max pooling.
extends: chip-capsule-lstm
model: {encoder: gru, head: max_pool}
