"""Where results go: into a table, onto a page, or back into the kind of object that came in."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import CapsuleError
from ..files import refuse_input
from ..model.results import Label, Prediction
from ..tables.writers import Layout, check_writable, write_rows
from .labelling import Labelling, Result

if TYPE_CHECKING:
    from ..model.predictor import Predictor


class AddedColumns:
    """Each row's labels and scores and, if any row was not read, the reason."""

    def __init__(self, labelling: Labelling) -> None:
        selection = labelling.selection
        self.several = selection.limits(labelling.predictor.config)[1] != 1
        self.several |= labelling.predictor.config.multi_label or selection.threshold is not None
        self.several |= selection.criteria
        kinds: dict[str, object] = {"predicted_label": str, "predicted_score": float}
        if self.several:
            kinds = {"predicted_labels": list[str], "predicted_scores": list[float]}
        self.with_reason = labelling.skipped > 0
        self.layout = Layout(
            labelling.table, kinds | ({"skipped": str} if self.with_reason else {})
        )

    def rows(self, labels: Prediction) -> Iterator[list[object]]:
        names, scores = [one["label"] for one in labels], [one["score"] for one in labels]
        cells: list[object] = [names, scores]
        if not self.several:
            cells = [names[0], scores[0]] if labels else [None, None]
        yield [*cells, labels.skipped] if self.with_reason else cells


class RowPerLabel:
    """For review in a spreadsheet: a row for each label, or for each criterion's label."""

    def __init__(self, labelling: Labelling) -> None:
        self.by_criterion = labelling.selection.criteria
        kinds: dict[str, object] = {"section": str, "criterion": str} if self.by_criterion else {}
        kinds |= {
            "predicted_label": str,
            "title": str,
            "score": float,
            "evidence": str,
            "remark": str,
        }
        self.layout = Layout(labelling.table, kinds)

    def rows(self, labels: Prediction) -> Iterator[list[object]]:
        if not self.by_criterion:
            yield from _label_rows(labels, labels.skipped)
        elif not labels.criteria:
            yield [None] * len(self.layout.added)
        for one in labels.criteria or ():
            for cells in _label_rows(one["labels"], one.get("skipped")):
                yield [one["section"], one["text"], *cells]


def _label_rows(labels: list[Label], skipped: str | None) -> Iterator[list[object]]:
    """A text with no label keeps a row."""
    for label in labels:
        evidence = " | ".join(dict.fromkeys(one["text"] for one in label.get("evidence", ())))
        parts = " | ".join(f"{part['label']}: {part['text']}" for part in label.get("parts", ()))
        remark = label.get("rule") or parts or None
        yield [
            label["label"],
            label.get("title"),
            round(label["score"], 3),
            evidence or None,
            remark,
        ]
    if not labels:
        yield [None, None, None, None, skipped]


def written(
    labelling: Labelling, table: Path | str | None, page: Path | str | None, by_label: bool = False
) -> Iterable[Result]:
    """The results, which are written to either file as they pass."""
    results: Iterable[Result] = labelling
    if table:
        shape = RowPerLabel if by_label or labelling.selection.criteria else AddedColumns
        added = shape(labelling)
        refuse_input(Path(table), [*labelling.table.files, *model_files(labelling.predictor)])
        check_writable(Path(table), added.layout, labelling.size)
        results = _into_table(results, added, Path(table)) if labelling.is_main else results
    if page:
        check_page(Path(page), labelling.table.files)
        results = _onto_page(results, Path(page)) if labelling.is_main else results
    return results


def _into_table(
    results: Iterable[Result], added: AddedColumns | RowPerLabel, path: Path
) -> Iterator[Result]:
    with write_rows(path, added.layout) as write:
        for result in results:
            for cells in added.rows(result.labels):
                write(added.layout.own_cells(result.row) + cells)
            yield result


def _onto_page(results: Iterable[Result], path: Path) -> Iterator[Result]:
    from ..report.evidence_page import EvidencePage

    page = EvidencePage()
    for result in results:
        page.add(result.id, result.text, result.labels)
        yield result
    page.write(path)


def check_page(path: Path, inputs: Iterable[Path]) -> None:
    refuse_input(path, inputs)
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        raise CapsuleError(f"{path} exists and is not a page: name a file that ends in .html.")


def model_files(predictor: "Predictor") -> Iterable[Path]:
    folder = predictor.folder or Path()
    names = ("config", "vocab", "tokenizer_config", "training", "rules")
    return (folder / f"{name}.json" for name in names)


def same_kind(data: Any, labelling: Labelling, predictions: list[Prediction]) -> Any:
    """A frame or a `Dataset` with our columns added, or a Series of predictions; else the list."""
    if not hasattr(data, "iloc") and not hasattr(data, "add_column"):
        return predictions
    if getattr(data, "ndim", 2) == 1:
        return type(data)(predictions, index=data.index, name="predictions", dtype=object)
    added = AddedColumns(labelling)
    rows = [cells for labels in predictions for cells in added.rows(labels)]
    columns = {name: [row[at] for row in rows] for at, name in enumerate(added.layout.added)}
    if labelling.selection.evidence:
        name = next(iter(Layout(labelling.table, {"predictions": str}).added))
        columns[name] = list(map(list, predictions))
    if labelling.selection.criteria:
        name = next(iter(Layout(labelling.table, {"criteria": str}).added))
        columns[name] = [labels.criteria for labels in predictions]
    if hasattr(data, "iloc"):
        return data.assign(**columns)
    import pyarrow as pa
    from datasets import Dataset, concatenate_datasets

    kinds = added.layout.arrow_types()
    ours = pa.table({name: pa.array(cells, kinds.get(name)) for name, cells in columns.items()})
    rows_in_order = data.flatten_indices(keep_in_memory=True) if data._indices else data
    return concatenate_datasets([rows_in_order, Dataset(ours)], axis=1)
