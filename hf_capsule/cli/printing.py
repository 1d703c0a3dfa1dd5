"""Results on the terminal."""

import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..model.results import Prediction
from .console import printable

if TYPE_CHECKING:
    from ..api.labelling import Result

_CONTEXT = 30  # characters on each side of a phrase


def lines(texts: Iterable[str]) -> None:
    print("\n".join(map(printable, texts)))


def json_line(result: "Result") -> None:
    line = ({} if result.id is None else {"id": result.id}) | result.labels.as_line()
    print(json.dumps(line, ensure_ascii=False, default=str))


def labelled_text(result: "Result") -> None:
    text = printable(result.text[:200]).strip()
    print(
        printable(str(result.id))
        if result.id is not None
        else (f"{text[:76]}…" if text[76:] else text)
    )
    if result.labels.criteria is None:
        _labels(result.text, result.labels)
    for criterion in result.labels.criteria or ():
        print(f"{criterion['section'] or ''}: {printable(criterion['text'])}".removeprefix(": "))
        _labels(result.text, Prediction(criterion["labels"], criterion.get("skipped")))


def _labels(text: str, labels: Prediction) -> None:
    for label in labels:
        name, title = printable(label["label"]), printable(label.get("title", ""))
        rule = f"  ({label['rule']})" if "rule" in label else ""
        print(f"  {label['score']:.2f}  {name}  {title}{rule}".rstrip())
        for phrase in label.get("evidence", []):
            print(f"          {_in_context(text, phrase['start'], phrase['end'])}")
        for part in label.get("parts", []):
            own = printable(f"{part['label']}: {part['text']}")
            print(f"        {part['score']:.2f}  {own}")
    if not labels:
        print(f"  no label: {labels.skipped}" if labels.skipped else "  no label")
    for mention in labels.mentions or ():
        if reason := mention.get("reason"):
            print(f"  not coded: {printable(mention['text'])} ({mention['code']}): {reason}")


def _in_context(text: str, start: int, end: int) -> str:
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    on, off = ("\033[30;43m", "\033[0m") if coloured else ("[", "]")
    before = "…" * (start > _CONTEXT) + text[max(start - _CONTEXT, 0) : start]
    after = text[end : end + _CONTEXT] + "…" * (end + _CONTEXT < len(text))
    return printable(before) + on + printable(text[start:end]) + off + printable(after)


def scores(results: dict[str, Any]) -> None:
    for name, value in results.items():
        if ends := results.get("intervals", {}).get(name):
            print(f"{name:22}{value:.4f}  (95% interval {ends[0]:.3f} to {ends[1]:.3f})")
        elif isinstance(value, str):
            print(f"{name:22}{value}")
        elif isinstance(value, int | float):
            print(f"{name:22}{value:.4f}" if isinstance(value, float) else f"{name:22}{value:,}")
    for group in results.get("frequency_groups", []):
        auc = "" if group["macro_auc"] is None else f", macro AUC {group['macro_auc']:.4f}"
        print(
            f"{group['labels']} labels of {group['group']} training texts: "
            f"recall {group['recall']:.4f}{auc}"
        )


def per_class(rows: list[dict[str, Any]], most: int = 50) -> None:
    print("precision  recall      f1  support  label")
    for row in sorted(rows, key=lambda row: -row["support"])[:most]:
        figures = f"{row['precision']:9.3f}{row['recall']:8.3f}{row['f1']:8.3f}{row['support']:9,}"
        print(f"{figures}  {printable(row['label'])}")
    print(f"and {len(rows) - most:,} more labels, which --json lists\n" if len(rows) > most else "")


def comparison(report: dict[str, Any]) -> None:
    from ..report.comparison_page import shown_metrics

    metrics = shown_metrics(report)
    print("".join(f"{title:18}" for title in metrics.values()) + "Model")
    for name, model in report["models"].items():
        for one in (model["scores"][key] for key in metrics):
            spread = "" if one["deviation"] is None else f" ± {one['deviation']:.4f}"
            print(f"{one['mean']:.4f}{spread:12}", end="")
        print(printable(name))
    if anova := report["anova"]:
        print(f"\nANOVA of {metrics[report['metric']]}: F {anova['f']:.2f}, p {anova['p']:.3g}")
