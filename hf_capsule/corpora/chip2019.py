"""CHIP2019 task 3: Chinese clinical-trial eligibility criteria in 44 classes."""

import hashlib
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.request import urlopen

from ..errors import CapsuleError, quote, suggest
from ..tables.sources import Source
from .prepared import About, write_prepared

Record = tuple[str, str | None, str]  # id, label, text

URL = (
    "https://raw.githubusercontent.com/zonghui0228/SemCat-CECCT/"
    "8e4b00ac569cfe6b41ae6b3af82fbf046fa33cdf/classification/data"
)
SHA256 = {
    "train.txt": "0ce667d9cc068cff92735db0b17af09b336c96c955bd3503eca25aedd87a248d",
    "test.txt": "c9ff01ab73e0e88d349514755ff39059bbc305d685f937c2f4731172d3bb2bfe",
}
TRAIN_ROWS = 22_962  # the authors' train.txt goes on with the validation split

# The classes, each with a short description of our own.
TITLES = {
    "Addictive Behavior": "吸毒、酗酒等成瘾行为",
    "Address": "居住地",
    "Age": "年龄",
    "Alcohol Consumer": "饮酒",
    "Allergy Intolerance": "过敏或不耐受",
    "Bedtime": "睡眠作息",
    "Blood Donation": "献血",
    "Capacity": "理解与行为能力",
    "Compliance with Protocol": "依从方案、配合随访",
    "Consent": "知情同意",
    "Data Accessible": "资料完整可得",
    "Device": "器械或植入物",
    "Diagnostic": "诊断标准",
    "Diet": "饮食习惯",
    "Disabilities": "残疾",
    "Disease": "所患疾病",
    "Education": "学历",
    "Encounter": "住院或门诊就诊",
    "Enrollment in other studies": "参加其他临床试验",
    "Ethical Audit": "伦理批准",
    "Ethnicity": "民族或种族",
    "Exercise": "运动锻炼",
    "Gender": "男女性别",
    "Healthy": "身体健康",
    "Laboratory Examinations": "化验指标",
    "Life Expectancy": "预期生存期",
    "Literacy": "语言与读写",
    "Multiple": "同时涉及多类",
    "Neoplasm Status": "肿瘤分期与转移",
    "Non-Neoplasm Disease Stage": "非肿瘤疾病的分期",
    "Nursing": "哺乳喂养与照护",
    "Oral related": "口腔与牙齿",
    "Organ or Tissue Status": "器官或组织功能",
    "Pharmaceutical Substance or Drug": "使用药物",
    "Pregnancy-related Activity": "妊娠与避孕",
    "Receptor Status": "受体表达",
    "Researcher Decision": "研究者认为不适合",
    "Risk Assessment": "评分与分级",
    "Sexual related": "性生活",
    "Sign": "检查所见的体征",
    "Smoking Status": "吸烟",
    "Special Patient Characteristic": "特殊人群特征",
    "Symptom": "自觉症状",
    "Therapy or Surgery": "接受治疗或手术",
}
ABOUT = About(
    name="CHIP2019",
    summary="Eligibility criteria from the Chinese Clinical Trial Registry, one class each.",
    credit="Zong, Yang, Zhang, Li and Zhang, BMC Medical Informatics and Decision Making 21:128 "
    "(2021); GitHub `zonghui0228/SemCat-CECCT`.",
    terms="The authors state no licence: treat it as for research use.",
    language="zh",
    titles=TITLES,
)


def prepare(source: Path | None, output: Path, url: str = URL) -> dict[str, int]:
    """Prepare the files in `source` or, with none, the authors' pinned files."""
    with tempfile.TemporaryDirectory() as downloads:
        splits = _read(source or _download(url, Path(downloads)))
    batches = {
        name: [
            dict(zip(("id", "label", "text"), map(list, zip(*records, strict=True)), strict=True))
        ]
        for name, records in splits.items()
        if records
    }
    return write_prepared(output, batches, list(TITLES), ABOUT)


def _download(url: str, folder: Path) -> Path:
    for name, expected in SHA256.items():
        try:
            with urlopen(f"{url}/{name}", timeout=60) as response:
                content = response.read(2**26)
        except OSError as error:
            message = f"Could not download {url}/{name} ({error}): fetch it, and pass --source."
            raise CapsuleError(message) from error
        if hashlib.sha256(content).hexdigest() != expected:
            raise CapsuleError(
                f"The downloaded {name} has the wrong SHA-256: retry, or pass --source."
            )
        (folder / name).write_bytes(content)
    return folder


def _read(source: Path) -> dict[str, list[Record]]:
    """The authors' layout, the shared task's, or CBLUE's."""
    folder = source.parent if source.is_file() else source
    files = {path.name.lower(): path for path in folder.glob("*")}

    def first_of(*names: str) -> list[Record]:
        return next((list(_records(files[name])) for name in names if name in files), [])

    train = first_of("train.txt", "train_data.txt", "chip-ctc_train.json")
    validation = first_of("validation_data.txt", "chip-ctc_dev.json")
    test = first_of("test.txt", "test_gold_data.txt", "test_data.txt", "chip-ctc_test.json")
    if not train:
        raise CapsuleError(
            f"{source} holds no rows in train.txt, train_data.txt or CHIP-CTC_train.json: "
            "check --source, or leave it out to download the data."
        )
    if "train.txt" in files:
        train, validation = train[:TRAIN_ROWS], train[TRAIN_ROWS:] or validation
    return {"train": train, "validation": validation, "test": test}


def _records(path: Path) -> Iterator[Record]:
    names = {label.casefold(): label for label in TITLES}
    labelled = path.name.lower() not in ("test_data.txt", "chip-ctc_test.json")
    content = Source(path).read_text()
    if path.suffix.lower() == ".json":
        try:
            rows = [
                [str(r["id"]), *[r.get("label", "")] * labelled, r["text"]]
                for r in json.loads(content)
            ]
        except (ValueError, KeyError, TypeError):
            raise CapsuleError(
                f"{path} is not a JSON list of id, label and text: fetch it again."
            ) from None
    else:  # not as CSV: the texts hold bare quote marks
        rows = [line.split("\t", 1 + labelled) for line in re.split(r"\r\n?|\n", content)]

    for number, cells in enumerate(rows, 1):
        if not "".join(cells).strip() or cells[0].strip().lower() == "id":
            continue
        if len(cells) != 2 + labelled:
            raise CapsuleError(f"{path}, line {number}: expected id, label and text, between tabs.")
        label = names.get(cells[1].strip().casefold()) if labelled else None
        if labelled and label is None:
            fix = suggest(cells[1], TITLES, 5)
            raise CapsuleError(f"{path}, row {number}: unknown label {quote(cells[1])}: {fix}")
        yield cells[0].strip(), label, cells[-1].strip()
