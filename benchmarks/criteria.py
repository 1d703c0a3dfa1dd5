"""Split seeded joins of CHIP2019's validation criteria, and class the parts of mixed ones."""

import random
import re
from argparse import ArgumentParser
from statistics import mean

import hf_capsule
from hf_capsule import Predictor, Selection
from hf_capsule.cli.console import run
from hf_capsule.corpora.corpus import Example
from hf_capsule.corpora.reading import load_corpus
from hf_capsule.model.criteria import MIXED, split_criteria

_OWN_MARKS = re.compile(
    r"^(?:\W*(?:\d{1,2}\s*(?:[)）、]|[.．](?!\d))|[①-⒛]|[a-z][.)）]))*\W*?(?=[\w(（])|[\s；;。.，,]+$"
)
_MARKS = ("{n}.", "{n}. ", "{n}、", "（{n}）", "({n}) ", "{n})", "{circled}")
LAYOUTS = {
    "numbered lines": (_MARKS, ("\n", "；\n")),
    "numbered, run together": (_MARKS, ("；", "; ", " ", "。")),
    "bulleted": (("• ", "- ", "●"), ("\n",)),
    "bare lines": (("",), ("\n",)),
    "bare, run together": (("",), ("；", "。")),
}


def boundaries(criteria: list[Example], marks: tuple[str, ...], gaps: tuple[str, ...]) -> float:
    """The F1 of the places where a criterion starts."""
    draw, right, total = random.Random(0), 0, 0
    for _ in range(500):
        text, due, mark, gap = "", set(), draw.choice(marks), draw.choice(gaps)
        for heading in ("纳入标准：", "排除标准："):
            text += heading + "\n" * ("\n" in gap)
            for n, one in enumerate(draw.sample(criteria, draw.randint(2, 10))):
                text += mark.format(n=n + 1, circled=chr(ord("①") + n))
                due.add(len(text))
                text += one.text + gap
        found = {start for (start, _), _ in split_criteria(text)}
        right, total = right + len(due & found), total + len(due) + len(found)
    return 2 * right / total


def parts(model: Predictor, criteria: list[Example]) -> None:
    draw, single = random.Random(0), [one for one in criteria if one.labels != [MIXED]]
    pairs = [
        pair for _ in range(1500) if (pair := draw.sample(single, 2))[0].labels != pair[1].labels
    ]
    texts = [f"1. {one.text}，{other.text}\n2. 无" for one, other in pairs]
    right = []
    for (one, other), labels in zip(
        pairs, model.predict(texts, Selection(criteria=True)), strict=True
    ):
        first = (labels.criteria or [])[0]["labels"]
        if found := first[0].get("parts") if first else None:
            for start, source in ((3, one), (4 + len(one.text), other)):
                end = start + len(source.text)
                most = max(found, key=lambda p: min(p["end"], end) - max(p["start"], start))
                right.append([most["label"]] == source.labels)
    print(f"Of {len(pairs):,} joined pairs, {len(right) / 2 / len(pairs):.1%} are classed {MIXED}")
    print(f"  their parts' classes, right: {mean(right):.3f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--data", required=True, help="CHIP2019, prepared")
    arguments = parser.parse_args()
    rows = load_corpus(arguments.data, wanted=("validation",)).splits["validation"]
    criteria = [
        bare for row in rows if (bare := row._replace(text=_OWN_MARKS.sub("", row.text))).text
    ]
    for name, layout in LAYOUTS.items():
        print(f"Boundaries, {name}: {boundaries(criteria, *layout):.3f}")
    parts(hf_capsule.load(arguments.model), criteria)


if __name__ == "__main__":
    run(main)
