"""`predict` and `explain`."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..corpora.splits import open_splits
from ..errors import CapsuleError
from ..loading import Model, load
from ..model.results import Prediction
from ..model.selection import Selection
from ..tables.columns import Columns
from ..tables.reading import Data
from .labelling import Labelling, launched_processes
from .outputs import same_kind, written

if TYPE_CHECKING:
    from datasets import Dataset
    from pandas import DataFrame, Series

Predictions: TypeAlias = "Prediction | list[Prediction] | DataFrame | Series | Dataset"


def label_rows(
    model: Model, data: Data, selection: Selection, columns: Columns | None, split: str
) -> Labelling:
    columns = columns or Columns()
    (table,) = open_splits(data, columns, (split,), labelled=False)[0].values()
    processes = launched_processes()
    return Labelling(load(model, processes and processes.device), table, columns, selection)


def predict(
    model: Model,
    texts: str | Iterable[object] | None = None,
    *,
    input: Data | None = None,
    output: Path | str | None = None,
    columns: Columns | None = None,
    split: str = "validation",
    threshold: float | None = None,
    top_k: int | None = None,
    level: str | None = None,
    scope: str | None = None,
    criteria: bool = False,
    by_label: bool = False,
) -> "Predictions | None":
    """Label texts, and answer in kind.

    A text gives its labels, and several texts a list of those. A data frame or a `Dataset` comes
    back with the columns that `--output` adds, and a Series as a Series, row for row.

    Args:
        model: a predictor, a bundled name, a folder or a hub id.
        texts: a text, several texts, a data frame, a Series or a `Dataset`.
        input: in place of `texts`, a file, a folder or a data set's id.
        output: stream the rows with their labels to this file, and return nothing.
        columns: how to read a table.
        split: which one, of a data set that has several.
        threshold: give the labels that score this much.
        top_k: give this many labels at most.
        level: of a coder's labels: `billable`, the default, or `category`.
        scope: for a coder: `encounter`, the default, gives what a coder would report; `present`,
            all that the patient has or had; `all`, the code of every mention.
        criteria: each text is an eligibility section, and its labels get `criteria`.
        by_label: `output` gets a row for each label, with its title and evidence.

    Example:
        >>> hf_capsule.predict("criteria-zh", "年龄大于18岁")[0]["label"]
        'Age'
    """
    data = _data(texts, input)
    labelling = label_rows(
        model, data, Selection(threshold, top_k, by_label, level, scope, criteria), columns, split
    )
    if output:
        deque(written(labelling, output, None, by_label), maxlen=0)
        return None
    found = [result.labels for result in labelling]
    return found[0] if isinstance(texts, str) else same_kind(data, labelling, found)


def explain(
    model: Model,
    texts: str | Iterable[object] | None = None,
    *,
    input: Data | None = None,
    output: Path | str | None = None,
    html: Path | str | None = None,
    columns: Columns | None = None,
    split: str = "validation",
    threshold: float | None = None,
    top_k: int | None = None,
    level: str | None = None,
    scope: str | None = None,
    criteria: bool = False,
    by_label: bool = False,
) -> Predictions:
    """As `predict`, with each label's `evidence` and a coder's `mentions`. `html` writes a page.

    Example:
        >>> hf_capsule.explain("icd10-en", "Known asthma.")[0]["evidence"][0]["text"]
        'asthma'
    """
    data = _data(texts, input)
    labelling = label_rows(
        model, data, Selection(threshold, top_k, True, level, scope, criteria), columns, split
    )
    found = [result.labels for result in written(labelling, output, html, by_label)]
    return found[0] if isinstance(texts, str) else same_kind(data, labelling, found)


def _data(texts: str | Iterable[object] | None, input: Data | None) -> Data:
    if isinstance(texts, Path) or (texts is None) == (input is None):
        raise CapsuleError("Give either texts, or a file as `input`.")
    if isinstance(texts, str):
        return [texts]
    return input if texts is None else texts  # type: ignore[return-value]
