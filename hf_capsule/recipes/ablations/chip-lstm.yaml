description: The criteria paper's LSTM baseline, with max pooling.
extends: chip-capsule-lstm
model: {encoder: lstm, head: max_pool}
