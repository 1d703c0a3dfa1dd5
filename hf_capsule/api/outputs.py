"""Where results go: into a table, onto a page, or back into the kind of object that came in."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..errors import CapsuleError
from ..files import refuse_input
from ..model.results import Prediction
from ..tables.writers import Layout, check_writable, write_rows
from .labelling import Labelling, Result


class AddedColumns:
    """Each row's labels and scores and, if any row was not read, the reason."""

    def __init__(self, labelling: Labelling) -> None:
        selection = labelling.selection
        self.several = selection.limits(labelling.predictor.config)[1] != 1
        self.several |= labelling.predictor.config.multi_label or selection.threshold is not None
        kinds: dict[str, object] = {"predicted_label": str, "predicted_score": float}
        if self.several:
            kinds = {"predicted_labels": list[str], "predicted_scores": list[float]}
        self.with_reason = labelling.skipped > 0
        self.layout = Layout(
            labelling.table, kinds | ({"skipped": str} if self.with_reason else {})
        )

    def cells(self, labels: Prediction) -> list[object]:
        names, scores = [one["label"] for one in labels], [one["score"] for one in labels]
        cells: list[object] = [names, scores]
        if not self.several:
            cells = [names[0], scores[0]] if labels else [None, None]
        return [*cells, labels.skipped] if self.with_reason else cells


def into_table(labelling: Labelling, path: Path) -> Iterator[Result]:
    """The results, as they are written after each row's own cells."""
    added = AddedColumns(labelling)
    refuse_input(path, [*labelling.table.files, *_model_files(labelling)])
    check_writable(path, added.layout, labelling.size)
    if not labelling.is_main:
        yield from labelling
        return
    with write_rows(path, added.layout) as write:
        for result in labelling:
            write(added.layout.own_cells(result.row) + added.cells(result.labels))
            yield result


def onto_page(labelling: Labelling, path: Path) -> Iterator[Result]:
    from ..report.evidence_page import EvidencePage

    check_page(path, labelling.table.files)
    page = EvidencePage()
    for result in labelling:
        page.add(result.id, result.text, result.labels)
        yield result
    if labelling.is_main:
        page.write(path)


def check_page(path: Path, inputs: Iterable[Path]) -> None:
    refuse_input(path, inputs)
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        raise CapsuleError(f"{path} exists and is not a page: name a file that ends in .html.")


def _model_files(labelling: Labelling) -> Iterable[Path]:
    folder = Path(labelling.predictor.model.name_or_path)
    names = ("config", "vocab", "tokenizer_config", "training")
    return (folder / f"{name}.json" for name in names)


def same_kind(data: Any, labelling: Labelling, predictions: list[Prediction]) -> Any:
    """A frame or a `Dataset` with our columns added, or a Series of predictions; else the list."""
    if not hasattr(data, "iloc") and not hasattr(data, "add_column"):
        return predictions
    if getattr(data, "ndim", 2) == 1:
        return type(data)(predictions, index=data.index, name="predictions", dtype=object)
    added = AddedColumns(labelling)
    rows = [added.cells(labels) for labels in predictions]
    columns = {name: [row[at] for row in rows] for at, name in enumerate(added.layout.added)}
    if labelling.selection.evidence:
        name = next(iter(Layout(labelling.table, {"predictions": str}).added))
        columns[name] = list(map(list, predictions))
    if hasattr(data, "iloc"):
        return data.assign(**columns)
    import pyarrow as pa
    from datasets import Dataset, concatenate_datasets

    kinds = added.layout.arrow_types()
    ours = pa.table({name: pa.array(cells, kinds.get(name)) for name, cells in columns.items()})
    rows_in_order = data.flatten_indices(keep_in_memory=True) if data._indices else data
    return concatenate_datasets([rows_in_order, Dataset(ours)], axis=1)
