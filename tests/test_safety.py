"""No file is destroyed or left behind, and no old run passes for a new one."""

import os
import shutil
import signal

import pytest
from helpers import DATA, RECIPE, python, synthetic_rows, write_csv

import hf_capsule
from hf_capsule import CapsuleError
from hf_capsule.files import claimed
from hf_capsule.training import preparation


@pytest.mark.parametrize(
    "command",
    [
        "evaluate --data {} --html {}",
        "explain --input {} --html {}",
        "predict --input {} --output {}",
        "explain angina --html {}",
    ],
)
def test_no_output_replaces_the_data(command, cli, trained, tmp_path):
    table = write_csv(tmp_path / "x.csv", synthetic_rows(5))
    before, (name, *options) = table.read_bytes(), command.format(table, table).split()
    assert cli(name, trained, *options)[0] == 1
    assert table.read_bytes() == before


def test_no_output_replaces_a_file_of_an_input_folder_or_of_the_model(trained, tmp_path):
    table = write_csv(tmp_path / "january.csv", synthetic_rows(5))
    for output in (table, trained / "config.json"):
        with pytest.raises(CapsuleError, match="is the input"):
            hf_capsule.predict(trained, input=tmp_path, output=output)


@pytest.mark.parametrize("name", ["README.md", "config.json", "routing.py"])
def test_overwrite_spares_a_folder_that_holds_no_model(name, trained, table, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(CapsuleError, match=f"would replace its {name}"):
        hf_capsule.train(table, tmp_path, RECIPE, overwrite=True)
    with pytest.raises(CapsuleError, match=f"would replace its {name}"):
        hf_capsule.export(trained, tmp_path, overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_model_is_not_written_into_its_data_set(tmp_path):
    folder = shutil.copytree(DATA / "format-1/prepared", tmp_path / "set")
    with pytest.raises(CapsuleError, match="holds no model"):
        hf_capsule.train(folder, folder, RECIPE, overwrite=True)


def test_a_second_run_into_a_folder_is_refused(table, tmp_path):
    with claimed(tmp_path), pytest.raises(CapsuleError, match="Another run"):
        hf_capsule.train(table, tmp_path, RECIPE, overwrite=True)
    assert not list(tmp_path.iterdir())


def test_resume_never_passes_off_an_old_model(trained, table, tmp_path, monkeypatch):
    folder = shutil.copytree(trained, tmp_path / "model")
    with pytest.raises(CapsuleError, match="other data"):
        hf_capsule.train(synthetic_rows(150, seed=1), folder, RECIPE, resume=True)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(preparation, "build_model", lambda *arguments: 1 / 0)
        hf_capsule.train(table, folder, RECIPE, epochs=1, overwrite=True)
    with pytest.raises(CapsuleError, match="other recipe"):
        hf_capsule.train(table, folder, RECIPE, epochs=1, resume=True)


SMALL_DISK = """
import resource, signal, sys
from hf_capsule.cli import main
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
main(sys.argv[1:])
"""


@pytest.mark.parametrize("command", ["export {0} out", "predict {0} --input {1} --output out.xlsx"])
def test_a_full_disk_gets_one_line(command, trained, table, tmp_path):
    arguments = command.format(trained, table).split()
    done = python("-c", SMALL_DISK, *arguments, cwd=tmp_path, check=False)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and "no room" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_notes_behind(stop, trained, table, tmp_path, monkeypatch, request):
    inherited = signal.signal(stop, signal.SIG_DFL)  # nohup would have us ignore it
    request.addfinalizer(lambda: signal.signal(stop, inherited))
    monkeypatch.setattr(hf_capsule.Predictor, "predict", lambda *_: os.kill(os.getpid(), stop))
    with pytest.raises(SystemExit):
        hf_capsule.predict(trained, input=table, output=tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())
    assert signal.getsignal(stop) == signal.SIG_DFL


def test_whoever_may_read_the_config_may_read_the_weights(trained, tmp_path):
    hf_capsule.load(trained).model.save_pretrained(tmp_path)
    for folder in (trained, tmp_path):
        assert len({path.stat().st_mode for path in folder.iterdir()}) == 1
