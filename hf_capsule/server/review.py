"""What the review page calls. Patient text travels in bodies, and never in an address."""

import asyncio
import logging
import tempfile
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import unquote

from fastapi import APIRouter, Header, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from ..errors import CapsuleError
from ..model.results import Prediction
from ..model.selection import Selection
from ..tables.columns import Columns
from ..tables.reading import read_table
from ..tables.table import in_memory
from .batching import Batcher, Overloaded
from .catalogue import Catalogue
from .decisions import Decision, suggestion
from .service import as_json
from .sheets import add_sheet, reads_criteria, write_sheet
from .store import SCRATCH, Note, Store

logger = logging.getLogger(__name__)

_READ_AT_ONCE = 64  # notes, so that a person's own request never waits for long
_UNDERSTOOD = 0.05  # the least score of a code that is offered for a typed name


class Pasted(BaseModel):
    text: str
    name: str = Field(default="", max_length=200)


class QueueQuery(BaseModel):
    search: str = ""
    least_certain: bool = False
    open_only: bool = False
    offset: int = Field(default=0, ge=0, le=10**9)


class LabelQuery(BaseModel):
    query: str = Field(default="", max_length=200)
    near: str = ""


class Reader:
    """Has the model read the stored notes, in the background. After a restart it carries on."""

    def __init__(self, store: Store, batcher: Batcher) -> None:
        self.store, self.batcher = store, batcher
        self.due = asyncio.Event()

    async def run(self) -> None:
        while True:
            self.due.clear()
            try:
                if not await self._read_some():
                    await self.due.wait()
            except Overloaded:
                await asyncio.sleep(1)
            except Exception as error:  # whose message might quote a note
                logger.error("Reading the stored notes failed with %s.", type(error).__name__)
                await asyncio.sleep(10)

    async def _read_some(self) -> bool:
        if notes := await run_in_threadpool(self.store.unread, _READ_AT_ONCE):
            found = await self.batcher.predict(list(notes.values()), Selection(evidence=True))
            await run_in_threadpool(self.store.suggest, dict(zip(notes, found, strict=True)))
        return bool(notes)


def review_routes(reader: Reader, name: str) -> APIRouter:
    store, batcher, predictor = reader.store, reader.batcher, reader.batcher.predictor
    router, catalogue = APIRouter(prefix="/review", include_in_schema=False), Catalogue(predictor)

    def shown(text: str, line: dict, entries: list, **more: object) -> Response:
        titled = [entry | {"title": catalogue.titles.get(entry["label"], "")} for entry in entries]
        view = {"text": text, "entries": titled, "mentions": line.get("mentions", [])}
        return as_json(view | {"skipped": line.get("skipped")} | more)

    def shown_note(note: Note) -> Response:
        facts = {"id": note.id, "key": note.key, "reviewed": note.review["reviewed"]}
        return shown(note.text, note.line, note.review["entries"], **facts)

    @router.get("/state")
    def state() -> Response:
        config = predictor.config
        about = {"model": name, "language": config.language, "edition": config.edition}
        return as_json(about | {"folder": str(store.folder.resolve()), "sheets": store.sheets()})

    @router.post("/try")
    async def try_text(pasted: Pasted) -> Response:
        """Nothing is stored."""
        selection = Selection(evidence=True, criteria=reads_criteria(predictor))
        (found,) = await batcher.predict([pasted.text], selection)
        entries = [dict(suggestion(label)) for label in found]
        if found.criteria is not None:
            entries = [
                {
                    **suggestion(label),
                    "spans": [(one["start"], one["end"])],
                    "section": one["section"],
                }
                for one in found.criteria
                for label in one["labels"]
            ]
            found.skipped = next(filter(None, (one.get("skipped") for one in found.criteria)), None)
        return await run_in_threadpool(shown, pasted.text, found.as_line(), entries)

    @router.post("/pasted")
    async def save_text(pasted: Pasted) -> Response:
        table = in_memory([pasted.text])
        sheet = await run_in_threadpool(
            add_sheet, store, predictor, pasted.name, table, Columns(), True
        )
        reader.due.set()
        return as_json({"id": sheet})

    @router.post("/sheets")
    async def upload(
        request: Request,
        file_name: Annotated[str, Header()],
        text_column: Annotated[str, Header()] = "",
        id_column: Annotated[str, Header()] = "",
        whole: Annotated[bool, Header()] = False,
    ) -> Response:
        """The body is the file. The headers are percent-encoded."""
        own_name = Path(unquote(file_name)).name
        columns = Columns(
            text=unquote(text_column) or None, id=unquote(id_column) or None, whole=whole
        )
        with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=store.folder) as scratch:
            path = Path(scratch, "upload" + "".join(Path(own_name).suffixes[-2:]))
            with path.open("wb") as file:
                async for part in request.stream():
                    file.write(part)
            try:
                table = await run_in_threadpool(read_table, path, columns)
                sheet = await run_in_threadpool(
                    add_sheet, store, predictor, own_name, table, columns
                )
            except CapsuleError as error:
                error.args = (str(error).replace(str(path), own_name),)
                raise
        reader.due.set()
        return as_json({"id": sheet})

    @router.delete("/sheets/{sheet}")
    def delete(sheet: int) -> Response:
        store.delete_sheet(sheet)
        return as_json({})

    @router.post("/sheets/{sheet}/queue")
    def queue(sheet: int, query: QueueQuery) -> Response:
        return as_json(store.queue(sheet, **query.model_dump()))

    @router.get("/sheets/{sheet}/download/{kind}")
    def download(sheet: int, kind: Literal["xlsx", "csv"]) -> Response:
        found = next((one for one in store.sheets() if one["id"] == sheet), None)
        if not found:
            raise CapsuleError("This sheet has been deleted: choose another.")
        with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=store.folder) as scratch:
            write_sheet(store, found, path := Path(scratch, f"reviewed.{kind}"))
            return Response(path.read_bytes(), media_type="application/octet-stream")

    @router.get("/notes/{note}")
    def note(note: int) -> Response:
        return shown_note(store.note(note))

    @router.post("/notes/{note}/decisions")
    def decide(note: int, decision: Decision) -> Response:
        new = {"add": decision.label, "swap": decision.new_label}.get(decision.kind)
        if new is not None and new not in catalogue.titles:
            raise CapsuleError("The model has no such label: choose one from the list.")
        if decision.span and not 0 <= decision.span[0] < decision.span[1] <= len(
            store.note(note).text
        ):
            raise CapsuleError("Those words are not in the note: select them again.")
        return shown_note(store.decide(note, decision))

    @router.post("/notes/{note}/undo")
    def undo(note: int) -> Response:
        return shown_note(store.decide(note, None))

    @router.post("/labels")
    async def labels(asked: LabelQuery) -> Response:
        found = Prediction()
        if predictor.is_coder and asked.query.strip():
            (found,) = await batcher.predict([asked.query], Selection(_UNDERSTOOD, 5, scope="all"))
        understood = [label["label"] for label in found]
        return as_json(
            await run_in_threadpool(catalogue.search, asked.query, asked.near, understood)
        )

    return router
