"""Load a server of our own on loopback, beside the batch command on the same texts."""

import csv
import json
import re
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path

from measure import hf_capsule_command

from hf_capsule.corpora.reading import load_corpus

CLIENTS = 32


def command_rate(model: str, texts: list[str], folder: Path) -> float:
    """Texts a second, with the command's start-up taken off."""
    seconds = []
    for rows in (texts[:1], texts):
        with (folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text"], *([text] for text in rows)])
        files = "--input", folder / "in.csv", "--output", folder / "out.csv"
        seconds.append(hf_capsule_command("predict", model, *files)[0])
    return len(texts) / (seconds[1] - seconds[0])


def client(port: int, bodies: list[bytes], until: float) -> list[int]:
    connection, statuses = HTTPConnection("127.0.0.1", port, timeout=60), []
    for body in cycle(bodies):
        if time.perf_counter() > until:
            break
        connection.request("POST", "/predict", body, {"Content-Type": "application/json"})
        answer = connection.getresponse()
        answer.read()
        statuses.append(answer.status)
    return statuses


def megabytes(process: int) -> int:
    return int(Path(f"/proc/{process}/status").read_text().split("VmRSS:")[1].split()[0]) // 1024


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--data", required=True, help="a prepared data set, for its texts")
    parser.add_argument("--texts", type=int, default=1, help="in each request")
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    texts = [one.text for one in load_corpus(arguments.data, wanted=("train",)).splits["train"]]
    starts = range(0, len(texts) - arguments.texts + 1, arguments.texts)
    bodies = [json.dumps({"texts": texts[at : at + arguments.texts]}).encode() for at in starts]
    with tempfile.TemporaryDirectory() as folder:
        batch = command_rate(
            arguments.model, list(islice(cycle(texts), 3 * len(texts))), Path(folder)
        )
        serve = "-m", "hf_capsule", "serve", arguments.model, "--port", "0", "--reviews", folder
        server = subprocess.Popen([sys.executable, *serve], stderr=subprocess.PIPE, text=True)
        try:
            port = int(re.findall(r":(\d+)\.", next(server.stderr or iter(())))[0])
            start, memory = time.perf_counter(), []
            with ThreadPoolExecutor(CLIENTS) as pool:
                until = start + arguments.seconds
                runs = [
                    pool.submit(client, port, bodies[n::CLIENTS], until) for n in range(CLIENTS)
                ]
                for _ in range(6):
                    time.sleep(arguments.seconds / 6)
                    memory.append(megabytes(server.pid))
            statuses = [status for run in runs for status in run.result()]
            rate = statuses.count(200) * arguments.texts / (time.perf_counter() - start)
        finally:
            server.terminate()
    print(f"{len(statuses):,} requests, {len(statuses) - statuses.count(200)} failed; MB: {memory}")
    print(f"{rate:.0f} texts a second; the batch command: {batch:.0f}; ratio {rate / batch:.2f}")


if __name__ == "__main__":
    main()
