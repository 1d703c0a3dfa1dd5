"""Label texts without torch, from a folder written by `hf-capsule export MODEL DIR --onnx`.

pip install onnxruntime transformers jieba
python examples/onnx_predict.py DIR "血糖< 2.7 mmol/L"
"""

import json
import sys
from pathlib import Path

from onnxruntime import InferenceSession
from transformers import AutoConfig, AutoTokenizer
from transformers.dynamic_module_utils import get_class_from_dynamic_module

if __name__ == "__main__":
    folder, texts = Path(sys.argv[1]), sys.argv[2:]
    config = AutoConfig.from_pretrained(folder, trust_remote_code=True)
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=True)
    selection = get_class_from_dynamic_module("selection.Selection", folder)()

    inputs = dict(tokenizer(texts, padding=True, return_tensors="np"))
    (scores,) = InferenceSession(folder / "model.onnx").run(["scores"], inputs)
    for labels, mask in zip(
        selection.choose(scores, config), inputs["attention_mask"], strict=True
    ):
        print(json.dumps({one["label"]: one["score"] for one in labels if mask.any()}))
