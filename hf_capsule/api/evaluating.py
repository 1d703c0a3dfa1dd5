"""`evaluate`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..corpora.reading import load_corpus
from ..errors import CapsuleError
from ..evaluation.scoring import score_examples
from ..hub.folder import record_of
from ..loading import Model, load
from ..tables.columns import Columns
from ..tables.reading import Data
from .outputs import check_page


def evaluate(
    model: Model,
    data: Data,
    split: str = "validation",
    *,
    columns: Columns | None = None,
    html: Path | str | None = None,
) -> dict[str, Any]:
    """Score a model on labelled data, and return the metrics as `--json` prints them.

    Args:
        model: a predictor, a bundled name, a folder or a hub id.
        data: a table, which is scored whole, or a data set.
        split: which one, of a data set.
        columns: how to read a table.
        html: also write a page here.

    Example:
        >>> hf_capsule.evaluate("my-model", "notes.csv")["intervals"]["micro_f1"]
    """
    predictor = load(model)
    config, columns = predictor.config, columns or Columns()
    columns = replace(columns, code_system=columns.code_system or config.code_system or "none")
    corpus = load_corpus(data, columns, wanted=(split,))
    (examples,) = corpus.splits.values()
    if html:
        check_page(Path(html), corpus.files)
    refusals = [reason for e in examples if (reason := predictor.refusal(e.text))]
    if 2 * len(refusals) > len(examples):
        raise CapsuleError(f"In {len(refusals):,} of {len(examples):,} rows, {refusals[0]}.")
    scored = score_examples(predictor, examples, record_of(predictor).get("label_counts"))
    if html:
        from ..report.evaluation_page import write_evaluation_page

        texts = [example.text for example in examples]
        write_evaluation_page(Path(html), scored, texts, config.label_titles or {})
    return scored.results
