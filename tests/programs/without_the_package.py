"""Loads, scores, fine-tunes and saves a model with transformers alone."""

import json
import sys

# Importing any of these now fails. An older transformers would not suit the last two.
sys.modules.update(dict.fromkeys(["hf_capsule", "gensim", "datasets", "kernels"]))

import torch
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    Trainer,
    TrainingArguments,
    pipeline,
)

folder, texts, remote = sys.argv[1], json.loads(sys.argv[2]), {"trust_remote_code": True}
tokenizer = AutoTokenizer.from_pretrained(folder, **remote)
assert AutoConfig.from_pretrained(folder, **remote).model_type == "capsule"
base = AutoModel.from_pretrained(folder, **remote)
assert base.dtype == torch.float32
assert base(**tokenizer(texts, padding=True, return_tensors="pt")).capsules.ndim == 3
found = {"stock": pipeline("text-classification", folder, **remote)(texts, batch_size=2)}
found["coding"] = [labels[0] for labels in pipeline("medical-coding", folder, **remote)(texts)]

model = AutoModelForSequenceClassification.from_pretrained(
    folder, num_labels=3, ignore_mismatched_sizes=True, **remote
)
rows = [dict(tokenizer(text), labels=number) for number, text in enumerate(texts)]
arguments = TrainingArguments(
    "run", max_steps=15, learning_rate=0.01, use_cpu=True, save_strategy="no", disable_tqdm=True
)
trainer = Trainer(model, arguments, train_dataset=rows, processing_class=tokenizer)
trainer.train()
assert trainer.predict(rows).predictions.argmax(1).tolist() == [0, 1, 2]
trainer.save_model("again")
AutoModel.from_pretrained("again", **remote)
found["tuned"] = [
    labels[0]["label"] for labels in pipeline("medical-coding", "again", **remote)(texts, top_k=1)
]
print(json.dumps(found))
