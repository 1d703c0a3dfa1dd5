"""MIMIC-III and MIMIC-IV: discharge summaries with their ICD codes."""

import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..codes.icd import code_system
from ..errors import CapsuleError, quote
from ..tables.sources import Source
from .physionet import Notes, Release, find_table, read_codes
from .prepared import About, write_prepared

PAPER_LABELS = 344
_NOT_THE_PAPERS = (
    " These are not the ICD paper's 344 codes, which it does not list:"
    " scores are not comparable with its own."
)
_SHARES = {"train": 0.7, "validation": 0.8, "test": 1.0}  # cumulative


def prepare(
    release: Release,
    source: Path,
    output: Path,
    *,
    notes: Path | None = None,
    icd_version: int = 9,
    level: str = "category",
    kinds: str = "diagnoses",
    top: int | None = None,
    codes: Path | None = None,
    split_by: str | None = None,
    split_ids: Path | None = None,
    paper: bool = False,
    seed: int = 0,
) -> dict[str, int]:
    """Write a restricted data set with one row per admission, and print what was left out."""
    sources = [*filter(None, [notes]), source]
    if paper:
        level, top = "paper", top or (None if codes else PAPER_LABELS)
    split_by = split_by or ("admission" if paper else "patient")
    published = _published_splits(split_ids) if split_ids else None
    dropped: Counter[str] = Counter()
    labels_of, titles = _read_labels(release, sources, kinds, icd_version, level, dropped)
    wanted = _listed_codes(codes, titles) if codes else None

    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=output.parent) as spool:
        summaries = Notes(release, find_table(sources[:1], release.notes), spool, dropped)
        if not summaries.patients:
            raise CapsuleError(
                "There are no discharge summaries: the demo has none, so use the full release."
            )
        admissions = sorted(summaries.patients)

        def keep(test: Callable[[str], object], otherwise: str) -> None:
            kept = list(filter(test, admissions))
            dropped[otherwise] += len(admissions) - len(kept)
            admissions[:] = kept
            if not kept:
                raise CapsuleError(f"There are only {otherwise}: check the files and the options.")

        dropped["admissions with codes but no summary"] = len(labels_of.keys() - admissions)
        keep(labels_of.get, f"admissions with no ICD-{icd_version} code")
        if published:
            keep(published.get, "admissions outside the published lists")
        counts = Counter(label for admission in admissions for label in labels_of[admission])
        chosen = set(sorted(wanted or counts, key=lambda label: (-counts[label], label))[:top])
        dropped["codes outside the chosen labels"] = len(counts.keys() - chosen)
        keep(
            lambda admission: labels_of[admission] & chosen,
            "admissions with none of the chosen labels",
        )
        owner = summaries.patients.__getitem__ if split_by == "patient" else str
        split_of = published or _random_splits(admissions, owner, seed)

        def batches(split: str) -> Iterator[dict[str, Sequence[object]]]:
            members = [admission for admission in admissions if split_of[admission] == split]
            for start in range(0, len(members), 1000):
                ids = members[start : start + 1000]
                yield {
                    "id": ids,
                    "text": [summaries.text(admission) for admission in ids],
                    "labels": [sorted(labels_of[admission] & chosen) for admission in ids],
                    "patient_id": [summaries.patients[admission] for admission in ids],
                }

        remarks = [f"Dropped {count:,} {what}." for what, count in dropped.items() if count]
        which = kinds.replace("both", "diagnoses and procedures")
        how = "published admission lists" if published else f"{split_by}, 70/10/20"
        about = About(
            name=release.name,
            summary=f"Discharge summaries with ICD-{icd_version} {which}"
            f" as {'full codes' if level == 'full' else 'categories'}, split by {how}."
            + _NOT_THE_PAPERS
            * (not codes and (paper or top == PAPER_LABELS)),
            credit=release.credit,
            terms="Restricted: for credentialed users of PhysioNet, under its data use agreement.",
            language="en",
            restricted=True,
            code_system=f"icd{icd_version}",
            titles={label: titles[label] for label in sorted(chosen)},
        )
        print(about.summary, *remarks, sep="\n")
        return write_prepared(
            output, {split: batches(split) for split in _SHARES}, sorted(chosen), about, remarks
        )


def _read_labels(
    release: Release,
    sources: Sequence[Path],
    kinds: str,
    version: int,
    level: str,
    dropped: Counter[str],
) -> tuple[dict[str, set[str]], dict[str, str]]:
    """Each admission's labels, and a description of every label that the tables know."""
    labels_of: dict[str, set[str]] = defaultdict(set)
    titles = {}
    for kind in ("diagnoses", "procedures") if kinds == "both" else (kinds,):
        listed = read_codes(
            release, find_table(sources, f"d_icd_{kind}"), kind, version, "long_title"
        )
        long_titles = {code: title for code, title in listed if code}
        label_of = {code: _label(code, kind, level, version) for code in long_titles}
        for code, admission in read_codes(
            release, find_table(sources, f"{kind}_icd"), kind, version, "hadm_id"
        ):
            if not code:
                dropped[
                    "code rows of the other ICD version" if code is None else "empty code rows"
                ] += 1
                continue
            label = label_of.get(code) or label_of.setdefault(
                code, _label(code, kind, level, version)
            )
            dropped["repeats of a label in an admission"] += label in labels_of[admission]
            labels_of[admission].add(label)

        members: dict[str, list[str]] = defaultdict(list)
        for code, label in sorted(label_of.items()):
            members[label] += filter(None, [long_titles.get(code)])
        for label, below in members.items():
            official = code_system(f"icd{version}").title(label) if kind == "diagnoses" else None
            summary = "; ".join(below[:: max(len(below) // 3, 1)][:3])  # for a group with no title
            titles[label] = (
                long_titles.get(label) or official or summary or f"ICD-{version} code {label}"
            )
    return dict(labels_of), titles


def _label(code: str, kind: str, level: str, version: int) -> str:
    if level == "full":
        return code
    if kind == "procedures":  # ICD-10-PCS's B21 is not ICD-10-CM's B21
        return f"PCS-{code[:3]}" if version == 10 else code[:2]
    return code_system(f"icd{version}").category(code)[: 3 if level == "paper" else None]


def _listed_codes(path: Path, known: dict[str, str]) -> list[str]:
    """The codes in a file, with or without dots. In a tie, a diagnosis wins over a procedure."""
    by_spelling = {label.replace(".", ""): label for label in reversed(known)} | {
        k: k for k in known
    }
    words = re.findall(r"[\w.-]+", Source(path).read_text().upper())
    words = [word for word in words if re.search(r"\d", word) and not word.startswith("ICD")]
    if unknown := [word for word in words if word not in by_spelling] or [""] * (not words):
        raise CapsuleError(
            f"{path} lists {quote(unknown[0])}, which is no code at this level: see --level."
        )
    return list({by_spelling[word] for word in words})


def _random_splits(admissions: list[str], owner: Callable[[str], str], seed: int) -> dict[str, str]:
    groups = defaultdict(list)
    for admission in admissions:
        groups[owner(admission)].append(admission)
    shuffled = list(groups.values())
    random.Random(seed).shuffle(shuffled)
    split_of: dict[str, str] = {}
    for group in shuffled:
        split = next(
            name
            for name, share in _SHARES.items()
            if len(split_of) < round(share * len(admissions))
        )
        split_of |= dict.fromkeys(group, split)
    return split_of


def _published_splits(path: Path) -> dict[str, str]:
    """Edin et al.'s Feather file, or Mullenbach et al.'s train list and its two neighbours."""
    if path.suffix == ".feather":
        from pyarrow import feather

        table = feather.read_table(path, columns=["_id", "split"]).to_pydict()
        names = ("validation" if split == "val" else split for split in table["split"])
        return dict(zip(map(str, table["_id"]), names, strict=True))
    path = path / "train_full_hadm_ids.csv" if path.is_dir() else path
    if not path.name.startswith("train"):
        raise CapsuleError(
            "--split-ids takes a .feather file, or a list such as train_50_hadm_ids.csv."
        )
    split_of: dict[str, str] = {}
    for split, prefix in zip(_SHARES, ("train", "dev", "test"), strict=True):
        listed = Source(path.with_name(path.name.replace("train", prefix, 1))).read_text()
        split_of |= dict.fromkeys(listed.split(), split)
    return split_of
