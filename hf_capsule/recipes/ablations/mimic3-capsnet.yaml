description: The ICD paper's CapsNet baseline, with neither label embeddings nor a BiLSTM.
extends: mimic3-bicapsnet-le
model: {encoder: none, label_similarity: false}
