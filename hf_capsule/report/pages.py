"""Rendering pages. Every value is escaped, and a page may load and run nothing."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..files import staged_file

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html.jinja").render(values)


def write_page(path: Path, title: str, body: str) -> None:
    with staged_file(path) as staged:
        staged.write_text(
            render("page", title=title, body=body), encoding="utf-8", errors="replace"
        )
