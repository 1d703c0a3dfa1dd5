"""Label texts without torch, from a folder written by `hf-capsule export MODEL DIR --onnx`.

pip install onnxruntime transformers rjieba
python examples/onnx_predict.py DIR "血糖< 2.7 mmol/L"
"""

import json
import os
import sys
from pathlib import Path

from transformers import AutoConfig, AutoTokenizer
from transformers.dynamic_module_utils import get_class_from_dynamic_module

if __name__ == "__main__":
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports on its use to Microsoft
    from onnxruntime import InferenceSession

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
