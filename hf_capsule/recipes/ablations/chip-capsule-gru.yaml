description: The criteria paper's Capsule+GRU, with its settings.
extends: chip-capsule-lstm
model: {encoder: gru}
