description: A fine-tuned MiniLM for CHIP2019. The six-layer one knows almost no Chinese.
pretrained_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
extra_examples: ../hf_capsule/recipes/synthetic-criteria.tsv
model: {head: max_pool, chunk_length: 126}
training: {epochs: 2, batch_size: 64, learning_rate: 0.001, encoder_learning_rate: 0.0002, frozen_layers: 2}
