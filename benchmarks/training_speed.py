"""Routing and training, on synthetic notes of the ICD paper's shape."""

import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

import direct
import numpy as np
import torch
from measure import apart, compare, hf_capsule_command, timed
from torch.nn import functional as F

import hf_capsule
from hf_capsule.cli.console import keep_freed_memory
from hf_capsule.corpora.prepared import About, write_prepared
from hf_capsule.loading import read_record
from hf_capsule.training.recipe import load_recipe

RECIPE, BATCH, LABELS, VOCABULARY = "mimic3-bicapsnet-le", 16, 344, 20_000
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def finished(results: list[torch.Tensor]) -> list[torch.Tensor]:
    """A GPU works in the background, and the clock must wait for it."""
    if DEVICE == "cuda":
        torch.cuda.synchronize()
    return results


def peak_memory() -> float:
    """This process's peak so far, in GB."""
    if DEVICE == "cuda":
        return torch.cuda.max_memory_allocated() / 1e9
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e9


def paper_mask() -> torch.Tensor:
    """Notes of 1,000 to 2,000 words."""
    return (torch.arange(2000) < torch.linspace(1000, 2000, BATCH)[:, None]).to(DEVICE)


def paper_model() -> Any:
    torch.manual_seed(0)
    settings = load_recipe(RECIPE).model | {"dropout": 0.0}
    config = hf_capsule.CapsuleConfig(**settings, vocab_size=VOCABULARY, num_labels=LABELS)
    return hf_capsule.CapsuleForSequenceClassification(config).to(DEVICE).train()


def _route(ours: bool) -> tuple[float, float, list[np.ndarray]]:
    keep_freed_memory()  # as the commands do
    torch.manual_seed(0)
    mask, capsules = paper_mask(), load_recipe(RECIPE).model["num_capsules"]
    inputs = torch.randn(*mask.shape, 128, device=DEVICE).mul_(128**-0.5).requires_grad_()
    weight = torch.randn(capsules, 128, 50, device=DEVICE).mul_(128**-0.5).requires_grad_()
    route: Any = hf_capsule.dynamic_routing if ours else direct.routing
    before = peak_memory()

    def work() -> list[torch.Tensor]:
        capsules = route(inputs, weight, mask, 3)[0]
        return finished([capsules.detach(), *torch.autograd.grad(capsules.sum(), weight)])

    seconds, results = timed(work, repeats=5)
    return seconds, peak_memory() - before, [result.cpu().numpy() for result in results]


def routing(options: Namespace) -> None:
    ours, theirs = apart(_route, True), apart(_route, False)
    np.testing.assert_allclose(ours[2][0], theirs[2][0], atol=1e-4)
    np.testing.assert_allclose(ours[2][1], theirs[2][1], atol=1e-2)
    compare("dynamic_routing, forward and backward", ours[0], "direct", theirs[0])
    compare("  its memory", ours[1], "direct", theirs[1], "GB")


def _step(ours: bool) -> tuple[float, np.ndarray]:
    keep_freed_memory()
    model, mask = paper_model(), paper_mask()
    ids = torch.randint(2, VOCABULARY, mask.shape, device=DEVICE) * mask
    targets = (torch.rand(BATCH, LABELS, device=DEVICE) < 0.03).float()
    network = model if ours else direct.BiCapsNetLE(model)
    optimizer = torch.optim.AdamW(network.parameters(), lr=0, fused=True)

    def work() -> torch.Tensor:
        with torch.autocast("cuda", enabled=DEVICE == "cuda"):
            logits = network(ids).logits.float() if ours else network(ids).float()
        F.binary_cross_entropy_with_logits(logits, targets).backward()
        optimizer.step()
        optimizer.zero_grad()
        return finished([logits.detach()])[0]

    seconds, logits = timed(work)
    return seconds, logits.cpu().numpy()


def step(options: Namespace) -> None:
    ours, theirs = apart(_step, True), apart(_step, False)
    np.testing.assert_allclose(ours[1], theirs[1], atol=1e-4 if DEVICE == "cpu" else 1e-2)
    compare("BiCapsNetLE training step", ours[0], "direct", theirs[0])


def synthetic_notes(folder: Path, rows: int, words: int, labels: int) -> Path:
    random = np.random.default_rng(0)
    vocabulary = np.array(["".join(w) for w in random.choice(list("abcdefghij"), (VOCABULARY, 6))])
    names = [f"label {number}" for number in range(labels)]

    def split(count: int) -> list[dict[str, list[Any]]]:
        texts = [" ".join(random.choice(vocabulary, words)) for _ in range(count)]
        codes = [random.choice(names, 12).tolist() for _ in texts]
        return [{"id": list(map(str, range(count))), "text": texts, "labels": codes}]

    splits = {"train": split(rows), "validation": split(BATCH)}
    write_prepared(folder / "data", splits, names, About("synthetic notes"))
    return folder / "data"


def _train_once(recipe: str, rows: int, words: int, labels: int) -> tuple[float, float, float]:
    """The whole command's seconds and peak GB, and the seconds of its one epoch."""
    with tempfile.TemporaryDirectory() as scratch:
        data, output = synthetic_notes(Path(scratch), rows, words, labels), Path(scratch, "model")
        arguments = ("--recipe", recipe, "--data", data, "--output", output, "--epochs", 1)
        whole = hf_capsule_command("train", *arguments, "--set", "vectors.source=random")
        return *whole, read_record(output)["seconds"]


def all_codes(options: Namespace) -> None:
    _, memory, seconds = _train_once("mimic3-label-capsule", 2 * BATCH, 4000, 8922)
    print(
        f"mimic3-label-capsule, 8,922 codes, 16 x 4,000 words: "
        f"{memory:.2f} GB at peak, {seconds / 2:.1f} s a step"
    )


def epoch(options: Namespace) -> None:
    rows = (200 if DEVICE == "cuda" else 10) * BATCH
    for recipe in ("mimic3-bicapsnet-le", "mimic3-label-capsule"):
        whole, _, seconds = _train_once(recipe, rows, 1500, LABELS)
        print(
            f"{recipe}, an epoch of {rows:,} notes of 1,500 words: "
            f"{seconds:.1f} s; the whole command: {whole:.1f} s"
        )


def race(options: Namespace) -> None:
    """Epochs to LAAT's best macro-F1, from two finished runs, times an epoch of each, timed now."""
    records = [read_record(run) for run in options.race]
    curves = [[e["eval_macro_f1"] for e in r["history"] if "eval_macro_f1" in e] for r in records]
    best, times = max(curves[1]), []
    for record, curve in zip(records, curves, strict=True):
        needed = next(number for number, f1 in enumerate(curve, 1) if f1 >= best)
        recipe, rows = record["recipe"], 64
        with tempfile.TemporaryDirectory() as scratch:
            data = synthetic_notes(Path(scratch), rows, 1900, len(record["label_counts"]))
            settings = {"vectors.source": "random"}
            hf_capsule.train(data, Path(scratch, "model"), recipe, epochs=1, settings=settings)
            seconds = read_record(Path(scratch, "model"))["seconds"]
        times.append(needed * seconds * record["data"]["rows"]["train"] / rows)
        print(f"  {recipe['name']} reaches {best:.4f} in {needed} epochs")
    compare("Training to LAAT's best macro-F1", times[0], "LAAT", times[1])
