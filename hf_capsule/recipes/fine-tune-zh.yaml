description: Starts from criteria-zh's vectors and encoder, for any Chinese labels, offline.
start_from: criteria-zh
tokenizer: {max_words: 0}  # no word of the data is saved
training: {epochs: 6, batch_size: 32, learning_rate: 0.002, adversarial: 2.0}
