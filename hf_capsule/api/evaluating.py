"""`evaluate`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..codes.icd import code_system
from ..corpora.corpus import Corpus
from ..corpora.reading import load_corpus
from ..errors import CapsuleError
from ..evaluation.coding import score_codes
from ..evaluation.outcomes import outcomes
from ..evaluation.scoring import Scored, score_examples
from ..evaluation.thresholds import threshold_for
from ..files import refuse_input
from ..hub.folder import record_of, store_threshold
from ..loading import Model, is_model, load
from ..model.predictor import Predictor
from ..model.selection import Selection
from ..tables.columns import Columns
from ..tables.reading import Data, some_names
from ..tables.table import Table
from ..tables.writers import Layout, check_writable, write_rows
from .outputs import check_page, model_files

_OUTCOMES = Layout(
    Table(
        "", ["id", "text"], lambda: iter(()), pa.schema({"id": pa.string(), "text": pa.string()})
    ),
    dict.fromkeys(("gold", "given", "missed", "false"), list[str]),
)


def evaluate(
    model: Model,
    data: Data | Corpus,
    split: str = "validation",
    *,
    columns: Columns | None = None,
    html: Path | str | None = None,
    output: Path | str | None = None,
    level: str | None = None,
    scope: str | None = None,
    threshold: float | None = None,
    recall: float | None = None,
    precision: float | None = None,
    save_threshold: bool = False,
) -> dict[str, Any]:
    """Score a model on labelled data, and return the metrics as `--json` prints them.

    Args:
        model: a predictor, a bundled name, a folder or a hub id.
        data: a table, which is scored whole, or a data set.
        split: which one, of a data set.
        columns: how to read a table.
        html: also write a page here.
        output: also write a table here, of each text with its gold, given, missed and false labels.
        level: for a coder, `billable` or `category`. By default it is the gold's.
        scope: for a coder, which mentions count, as in `predict`.
        threshold: in place of the model's.
        recall: choose the threshold that gives this micro recall on the data.
        precision: or this micro precision.
        save_threshold: keep that threshold in the model's folder.

    Example:
        >>> hf_capsule.evaluate("my-model", "notes.csv")["intervals"]["micro_f1"]
    """
    wishes = [wish for wish in (threshold, recall, precision) if wish is not None]
    if (
        len(wishes) > 1
        or (save_threshold and not wishes)
        or not all(0 <= wish <= 1 for wish in wishes)
    ):
        raise CapsuleError("Give one of threshold, recall and precision, between 0 and 1.")
    folder = _own_folder(model) if save_threshold else None
    predictor = load(model)
    config, columns = predictor.config, columns or Columns()
    columns = replace(columns, code_system=columns.code_system or config.code_system or "none")
    corpus = load_corpus(data, columns, wanted=(split,))
    (examples,) = corpus.splits.values()
    if html:
        check_page(Path(html), corpus.files)
    if output:
        refuse_input(Path(output), [*corpus.files, *model_files(predictor)])
        check_writable(Path(output), _OUTCOMES, len(examples))
    refusals = [reason for e in examples if (reason := predictor.refusal(e.text))]
    if 2 * len(refusals) > len(examples):
        raise CapsuleError(f"In {len(refusals):,} of {len(examples):,} rows, {refusals[0]}.")
    selection = _selection(predictor, corpus, Selection(threshold, level=level, scope=scope))
    if recall is not None or precision is not None:
        chosen = threshold_for(predictor, examples, selection, recall, precision)
        selection = replace(selection, threshold=chosen)
    if predictor.is_coder:
        scored = score_codes(predictor, examples, selection)
    else:
        counts = record_of(predictor).get("label_counts")
        scored = score_examples(predictor, examples, counts, selection.threshold)
    if output:
        with write_rows(Path(output), _OUTCOMES) as write:
            for one in outcomes(scored, examples):
                write([*one, one.missed, one.false])
    if html:
        _write_page(Path(html), predictor, corpus, scored, selection)
    if folder:
        store_threshold(folder, scored.results["threshold"], scored.results.get("scope"))
    return scored.results


def _write_page(
    path: Path, predictor: Predictor, corpus: Corpus, scored: Scored, selection: Selection
) -> None:
    from ..report.evaluation_page import Subject, write_evaluation_page

    config, ((split, examples),) = predictor.config, corpus.splits.items()
    titles, category = corpus.about.titles | (config.label_titles or {}), str
    if predictor.is_coder or config.code_system:
        system = (
            predictor.coder.system if predictor.is_coder else code_system(str(config.code_system))
        )
        titles = {name: system.title(name) or "" for name in scored.names} | titles
        category = system.category  # type: ignore[assignment]
    data = some_names(dict.fromkeys(file.name for file in corpus.files)) or corpus.about.name
    subject = Subject(
        predictor.folder.name if predictor.folder else "A model",
        f"{corpus.about.name}, {split}" if corpus.about.credit else data,
        titles,
        lambda one, other: category(one) == category(other),
    )
    explain = partial(predictor.predict, selection=replace(selection, evidence=True))
    write_evaluation_page(path, subject, scored.results, outcomes(scored, examples), explain)


def _selection(predictor: Predictor, corpus: Corpus, asked: Selection) -> Selection:
    if predictor.is_coder:
        own = predictor.coder.system.level(corpus.labels)
        if own == "category" and asked.level == "billable":
            raise CapsuleError("The gold has only categories: score it with --level category.")
        return replace(asked, level=asked.level or own)
    asked.check_without_mentions(predictor.config)
    if asked.threshold is not None and not predictor.config.multi_label:
        raise CapsuleError("This model gives each text its one best label, so it has no threshold.")
    return asked


def _own_folder(model: Model) -> Path:
    if not isinstance(model, Path | str) or not is_model(Path(model)):
        raise CapsuleError(
            "A threshold is saved in a folder of your own: `export` the model first."
        )
    return Path(model)
