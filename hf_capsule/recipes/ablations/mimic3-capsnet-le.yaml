description: The ICD paper's ablation without the BiLSTM.
extends: mimic3-bicapsnet-le
model: {encoder: none}
