description: Teaches icd10-en a hospital's notes and their ICD-10-CM codes, and keeps every code.
start_from: icd10-en
tokenizer: {max_words: 0}  # no word of the data is saved
mentions: {rows_per_epoch: 2000}
training: {epochs: 4, batch_size: 64, learning_rate: 0.0005, storage: float16}
