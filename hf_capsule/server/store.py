"""Sheets, their notes and every decision, in SQLite. Each change is on disk at once."""

import json
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CapsuleError
from ..model.results import Prediction
from .decisions import Decision, Review, replay

FORMAT_VERSION = 1
SCRATCH = ".transfer-"  # begins the name of a folder that holds a file on its way in or out
_SCHEMA = """
CREATE TABLE IF NOT EXISTS sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, columns TEXT, text_column TEXT, several INTEGER
);
CREATE TABLE IF NOT EXISTS notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet INTEGER REFERENCES sheets ON DELETE CASCADE,
    reviewed INTEGER DEFAULT 0,
    certainty REAL,  -- NULL until the model has read it
    key TEXT, labels TEXT DEFAULT '', text TEXT, cells TEXT, line TEXT
);
CREATE INDEX IF NOT EXISTS queue ON notes (sheet, certainty, reviewed);
CREATE TABLE IF NOT EXISTS decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, note INTEGER REFERENCES notes ON DELETE CASCADE, body TEXT
);
CREATE INDEX IF NOT EXISTS of_note ON decisions (note);
"""
_PAGE = 100


class NewNote(NamedTuple):
    key: str  # the sheet's own id
    text: str
    cells: dict[str, object]  # the rest of its row


class Note(NamedTuple):
    id: int
    key: str
    text: str
    cells: dict[str, object]
    line: dict[str, Any]  # as `explain --json` prints it
    review: Review


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder, self.path = folder, folder / "reviews.sqlite"
        self.path.touch(mode=0o600)
        for leftover in folder.glob(f"{SCRATCH}*"):  # from a kill
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            with self._open() as db:
                if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                    raise CapsuleError(
                        f"{self.path} is from a newer hf-capsule: upgrade the package."
                    )
                db.executescript(f"{_SCHEMA} PRAGMA user_version = {FORMAT_VERSION};")
        except sqlite3.DatabaseError as error:
            raise CapsuleError(f"{self.path} cannot be opened ({error}): pass --reviews.") from None

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """One transaction. What is deleted is written over."""
        with closing(sqlite3.connect(self.path, timeout=60, check_same_thread=False)) as db, db:
            db.row_factory = sqlite3.Row
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
            yield db

    def add_sheet(
        self,
        name: str,
        columns: list[str],
        text_column: str,
        several: bool,
        notes: Iterable[NewNote],
    ) -> int:
        with self._open() as db:
            values = name, json.dumps(columns), text_column, several
            sheet = db.execute("INSERT INTO sheets VALUES (NULL, ?, ?, ?, ?)", values).lastrowid
            rows = ((sheet, n.key, n.text, json.dumps(n.cells, default=str)) for n in notes)
            db.executemany("INSERT INTO notes (sheet, key, text, cells) VALUES (?, ?, ?, ?)", rows)
        return int(sheet or 0)

    def sheets(self) -> list[dict[str, Any]]:
        query = """SELECT s.id, s.name, s.columns, s.text_column, s.several, count(*) AS total,
            count(n.certainty) AS read, sum(n.reviewed) AS reviewed
            FROM sheets s JOIN notes n ON n.sheet = s.id GROUP BY s.id ORDER BY s.id DESC"""
        with self._open() as db:
            return [
                dict(row) | {"columns": json.loads(row["columns"])} for row in db.execute(query)
            ]

    def delete_sheet(self, sheet: int) -> None:
        with self._open() as db:
            db.execute("DELETE FROM sheets WHERE id = ?", [sheet])

    def unread(self, count: int) -> dict[int, str]:
        query = """SELECT id, text FROM notes
            WHERE sheet IN (SELECT id FROM sheets) AND certainty IS NULL LIMIT ?"""
        with self._open() as db:
            return {row["id"]: row["text"] for row in db.execute(query, [count])}

    def suggest(self, predictions: dict[int, Prediction]) -> None:
        """A note is as certain as its weakest label. One with none comes first."""
        rows = [
            (
                json.dumps(labels.as_line()),
                min((label["score"] for label in labels), default=0),
                " ".join(label["label"] for label in labels),
                note,
            )
            for note, labels in predictions.items()
        ]
        with self._open() as db:
            db.executemany(
                "UPDATE notes SET line = ?, certainty = ?, labels = ? WHERE id = ?", rows
            )

    def queue(
        self, sheet: int, search: str, least_certain: bool, open_only: bool, offset: int
    ) -> list[dict[str, Any]]:
        query = f"""SELECT id, key, labels, reviewed, certainty, substr(text, 1, 90) AS start
            FROM notes WHERE sheet = :sheet AND certainty IS NOT NULL AND NOT (:open AND reviewed)
            AND (:search = '' OR instr(lower(key || ' ' || labels || ' ' || text), lower(:search)))
            ORDER BY {"certainty, " if least_certain else ""}id LIMIT {_PAGE} OFFSET :offset"""
        values = {"sheet": sheet, "search": search, "open": open_only, "offset": offset}
        with self._open() as db:
            return list(map(dict, db.execute(query, values)))

    def note(self, note: int) -> Note:
        with self._open() as db:
            return self._note(db, note)

    def notes(self, sheet: int) -> Iterator[Note]:
        """A page at a time, so that a long download keeps nobody from deciding."""
        with self._open() as db:
            ids = [
                row[0]
                for row in db.execute("SELECT id FROM notes WHERE sheet = ? ORDER BY id", [sheet])
            ]
        for start in range(0, len(ids), _PAGE):
            with self._open() as db:
                page = [self._note(db, note) for note in ids[start : start + _PAGE]]
            yield from page

    def decide(self, note: int, decision: Decision | None) -> Note:
        """None takes back the note's last decision."""
        with self._open() as db:
            if decision:
                self._note(db, note)
                db.execute(
                    "INSERT INTO decisions VALUES (NULL, ?, ?)", [note, decision.model_dump_json()]
                )
            else:
                last = "SELECT max(id) FROM decisions WHERE note = ?"
                db.execute(f"DELETE FROM decisions WHERE id = ({last})", [note])
            found = self._note(db, note)
            kept = (one["label"] for one in found.review["entries"] if one["state"] != "rejected")
            values = found.review["reviewed"], " ".join(kept), note
            db.execute("UPDATE notes SET reviewed = ?, labels = ? WHERE id = ?", values)
        return found

    def _note(self, db: sqlite3.Connection, note: int) -> Note:
        query = "SELECT n.*, s.several FROM notes n JOIN sheets s ON n.sheet = s.id WHERE n.id = ?"
        if not (row := db.execute(query, [note]).fetchone()):
            raise CapsuleError("This note has been deleted: choose another.")
        line = json.loads(row["line"] or '{"labels": []}')
        bodies = db.execute("SELECT body FROM decisions WHERE note = ? ORDER BY id", [note])
        decisions = (Decision.model_validate_json(body) for (body,) in bodies)
        review = replay(line["labels"], decisions, row["several"])
        return Note(note, row["key"], row["text"], json.loads(row["cells"]), line, review)
