import os

os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_PROGRESS_BARS="1", OMP_NUM_THREADS="1")
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.pop("HF_CAPSULE_DEBUG", None)
os.environ.pop("HF_HUB_ETAG_TIMEOUT", None)

import pytest
from helpers import RECIPE, save_encoder, synthetic_rows, write_csv
from hypothesis import settings

import hf_capsule
from hf_capsule.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    return write_csv(tmp_path_factory.mktemp("data") / "notes.csv", synthetic_rows(150))


@pytest.fixture(scope="session")
def trained(tmp_path_factory, table):
    """The folder of a small single-label model."""
    folder = tmp_path_factory.mktemp("single") / "model"
    hf_capsule.train(table, folder, RECIPE)
    return folder


@pytest.fixture(scope="session")
def trained_multi(tmp_path_factory):
    folder = tmp_path_factory.mktemp("multi") / "model"
    hf_capsule.train(synthetic_rows(200, several=True), folder, RECIPE, epochs=8)
    return folder


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return save_encoder("bert", tmp_path_factory.mktemp("bert"))


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives its exit code, output and errors."""

    def run(*arguments):
        capsys.readouterr()
        try:
            main([str(argument) for argument in arguments])
            code = 0
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run
