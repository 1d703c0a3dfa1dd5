description: Starts from icd10-en's word vectors and encoder, for any English labels, offline.
start_from: icd10-en
tokenizer: {max_words: 0}  # no word of the data is saved
model: {dropout: 0.3, word_dropout: 0.1}
training: {epochs: 6, batch_size: 16, learning_rate: 0.003, adversarial: 1.0}
