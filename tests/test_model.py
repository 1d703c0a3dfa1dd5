import pytest
import torch
from accelerate import Accelerator
from helpers import ARCHITECTURES, tiny_model
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file
from torch.nn import functional as F
from torch.testing import assert_close
from transformers import AutoModel, AutoModelForSequenceClassification

from hf_capsule import CapsuleConfig

every_architecture = pytest.mark.parametrize("settings", ARCHITECTURES.values(), ids=ARCHITECTURES)
texts = st.lists(st.lists(st.integers(1, 29), max_size=9), min_size=1, max_size=4)


@every_architecture
@given(texts=texts, left=st.booleans(), filler=st.integers(0, 29))
def test_scores_ignore_padding_and_batch_mates(settings, texts, left, filler):
    model = tiny_model(**settings)

    def padded(rows, value):
        fills = ([value] * (11 - len(row)) for row in rows)
        return torch.tensor(
            [fill + row if left else row + fill for row, fill in zip(rows, fills, strict=True)]
        )

    together = model(padded(texts, filler), padded([[1] * len(text) for text in texts], 0)).logits
    alone = torch.cat([model(torch.tensor([text], dtype=torch.long)).logits for text in texts])
    assert_close(together, alone, atol=1e-5, rtol=0)


@every_architecture
@pytest.mark.parametrize("precision", ["float32", "float16", "bfloat16", "autocast"])
def test_empty_and_unknown_texts_give_no_nan(settings, precision):
    model = (
        tiny_model(**settings).train().to(getattr(torch, precision.replace("autocast", "float32")))
    )
    model.get_input_embeddings().weight.data[:2] = 0
    ids = torch.tensor([[0] * 300, [1] * 300, [5] * 300])
    with torch.autocast("cpu", torch.bfloat16, enabled=precision == "autocast"):
        output = model(ids, labels=torch.tensor([0, 1, 2]))
    output.loss.backward()
    assert output.logits.isfinite().all()
    assert all(p.grad.isfinite().all() for p in model.parameters())


def test_base_model_gives_states_capsules_and_couplings_where_the_tokens_were():
    model = tiny_model(head="capsule").capsule
    right = model(torch.tensor([[3, 4, 5, 0]]), output_couplings=True)
    left = model(torch.tensor([[0, 3, 4, 5]]), output_couplings=True)
    assert right.capsules.shape == (1, 3, 4)
    assert_close(left.last_hidden_state, right.last_hidden_state.roll(1, 1))
    assert_close(left.couplings.sum(-1), torch.tensor([[0.0, 1, 1, 1]]))
    assert model(torch.tensor([[3]])).couplings is None


def test_losses():
    ids, classes = torch.tensor([[3, 4], [5, 6]]), torch.tensor([2, 0])
    flags = torch.tensor([[1, 0, 1], [0, 0, 0]])
    single = tiny_model()(ids, labels=classes)
    assert_close(single.loss, F.cross_entropy(single.logits, classes))
    model = tiny_model()
    several = model(ids, labels=flags)
    assert_close(several.loss, F.binary_cross_entropy_with_logits(several.logits, flags.float()))
    assert model.config.multi_label

    model = tiny_model(head="capsule", loss="margin")
    length, present = model.capsule(ids).capsules.norm(dim=-1), F.one_hot(classes, 3)
    margin = present * (0.9 - length).relu() ** 2 + 0.5 * (1 - present) * (length - 0.1).relu() ** 2
    assert_close(model(ids, labels=classes).loss, margin.sum(1).mean())


@every_architecture
def test_new_labels_start_afresh_and_the_rest_is_kept(settings, tmp_path):
    model = tiny_model(**settings)
    model.save_pretrained(tmp_path)
    torch.use_deterministic_algorithms(True)  # which fills uninitialised memory with NaN
    try:
        wider = AutoModelForSequenceClassification.from_pretrained(
            tmp_path, num_labels=5, ignore_mismatched_sizes=True
        )
    finally:
        torch.use_deterministic_algorithms(False)
    old = model.state_dict()
    for name, weight in wider.state_dict().items():
        if weight.shape == old[name].shape:
            assert torch.equal(weight, old[name]), name
        else:
            assert 0 < weight.abs().max() < 5, name
    ids = torch.tensor([[3, 4]])
    assert wider(ids).logits.shape == (1, 5)
    assert_close(AutoModel.from_pretrained(tmp_path)(ids).capsules, model.capsule(ids).capsules)


def test_recurrent_weights_that_share_a_buffer_are_all_saved(tmp_path):
    """cuDNN keeps them so."""
    model = tiny_model()
    weights = list(model.capsule.encoder.ahead.parameters())
    torch.nn.utils.vector_to_parameters(
        torch.nn.utils.parameters_to_vector(weights).detach(), weights
    )
    model.save_pretrained(tmp_path)
    accelerator = Accelerator(cpu=True)
    accelerator.prepare(model)
    accelerator.save_state(tmp_path / "state")
    for folder in (tmp_path, tmp_path / "state"):
        assert_close(load_file(folder / "model.safetensors"), dict(model.state_dict()))


def test_loading_asks_for_no_kernels_from_the_hub(tmp_path):
    tiny_model(**ARCHITECTURES["bert"]).save_pretrained(tmp_path)
    assert not getattr(AutoModel.from_pretrained(tmp_path).train(), "use_kernels", False)


@pytest.mark.parametrize(
    "wrong", [{"encoder": "rnn"}, {"routing_iterations": 0}, {"format_version": 99}]
)
def test_wrong_settings_are_refused(wrong):
    with pytest.raises(ValueError, match=r"use lstm|at least 1|upgrade"):
        CapsuleConfig(**wrong)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@every_architecture
def test_a_gpu_gives_the_cpus_results_and_saves_every_weight(settings, tmp_path):
    model, ids = tiny_model(**settings), torch.tensor([[3, 4, 5, 0], [0, 0, 0, 0], [6, 7, 8, 9]])
    expected, names = model(ids).logits, set(model.state_dict())
    assert_close(model.cuda()(ids.cuda()).logits.cpu(), expected, atol=1e-3, rtol=1e-3)
    model.save_pretrained(tmp_path)
    assert set(load_file(tmp_path / "model.safetensors")) == names
