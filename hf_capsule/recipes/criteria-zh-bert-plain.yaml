description: bert-base-chinese with its ordinary head, a dense layer on [CLS].
extends: criteria-zh-bert
model: {head: max_pool, chunk_summary: true}
