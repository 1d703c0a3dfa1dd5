description: The ICD paper's LSTM baseline.
extends: mimic3-bicapsnet
model: {hidden_size: 200, head: max_pool}
training: {batch_size: 32}
