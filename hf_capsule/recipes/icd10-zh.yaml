extends: any-codes
description: Gives a Chinese diagnosis its standard names, from the table that --codes names.
tokenizer: {max_words: 100000, min_documents: 2}
vectors: {source: table, name: google-bert/bert-base-chinese}
