description: The ICD paper's ablation without label embeddings.
extends: mimic3-bicapsnet-le
model: {label_similarity: false}
