"""Finding a sheet's header, which may stand under a title."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .columns import Columns, may_be_name, plain, suggests_text
from .table import as_text

TITLE_ROWS = 50  # how far down a header is looked for


def named_header(rows: Sequence[Sequence[object]], columns: Columns) -> int | None:
    """The number of the first row that names the text column."""
    names = columns.names("text")
    found = (n for n, cells in enumerate(rows) if any(plain(cell) in names for cell in cells))
    return next(found, None)


def find_header(rows: Sequence[Sequence[object]], columns: Columns) -> int | None:
    """That row or else the first full one, if it holds names and not values."""
    if (named := named_header(rows, columns)) is not None:
        return named
    filled = [[cell for cell in cells if as_text(cell).strip()] for cells in rows]
    widths = Counter(len(cells) for cells in filled if cells)
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    for number, cells in enumerate(filled):
        hinted = any(map(suggests_text, cells))
        if len(cells) >= usual or (hinted and len(cells) > 1):
            return number if all(map(may_be_name, cells)) and (hinted or usual > 1) else None
    return None


def unique_names(header: Iterable[object]) -> list[str]:
    """Names for every column, blank and repeated ones too, so that none is lost."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = as_text(cell).strip() or f"column_{number}"
        names[f"{name}_{number}" if name in names else name] = None
    return list(names)
