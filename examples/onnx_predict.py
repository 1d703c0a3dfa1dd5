"""Label texts without torch, from a folder written by `hf-capsule export MODEL DIR --onnx`.

pip install onnxruntime transformers jieba
python examples/onnx_predict.py DIR "血糖< 2.7 mmol/L"
"""

import json
import sys
from pathlib import Path

from onnxruntime import InferenceSession
from transformers import AutoTokenizer

if __name__ == "__main__":
    folder, texts = Path(sys.argv[1]), sys.argv[2:]
    config = json.loads((folder / "config.json").read_bytes())
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=True)
    inputs = dict(tokenizer(texts, padding=True, return_tensors="np"))
    (scores,) = InferenceSession(folder / "model.onnx").run(["scores"], inputs)

    several = config["problem_type"] == "multi_label_classification"
    for row, mask in zip(scores, inputs["attention_mask"], strict=True):
        chosen = (row >= (config["threshold"] if several else row.max())) & mask.any()
        print(json.dumps({config["id2label"][str(i)]: float(row[i]) for i in chosen.nonzero()[0]}))
