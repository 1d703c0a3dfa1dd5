"""The fast layers against their plain references, in outputs and gradients."""

import direct
import pytest
import torch
from helpers import ARCHITECTURES, tiny_model
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close
from torch.utils._python_dispatch import TorchDispatchMode

from hf_capsule import dynamic_routing
from hf_capsule.model import routing

sizes = st.integers(1, 7)
lengths = st.lists(st.integers(1, 9), min_size=1, max_size=4)


def mask_of(lengths):
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


def assert_same_function(ours, reference, our_leaves, their_leaves=None):
    assert_close(ours, reference)
    probe = torch.randn_like(ours)
    gradients = torch.autograd.grad(ours, our_leaves, probe)
    assert_close(gradients, torch.autograd.grad(reference, their_leaves or our_leaves, probe))


@given(lengths, sizes, sizes, sizes, st.integers(1, 4))
def test_routing_is_the_papers(lengths, input_size, count, size, iterations):
    torch.manual_seed(0)
    mask = mask_of(lengths)
    inputs = torch.randn(*mask.shape, input_size, dtype=torch.double, requires_grad=True)
    weight = torch.randn(count, input_size, size, dtype=torch.double, requires_grad=True)
    ours = dynamic_routing(inputs, weight, mask, iterations, return_couplings=True)
    capsules, couplings = direct.routing(inputs, weight, mask, iterations)
    assert_close(ours.couplings, couplings)
    assert_same_function(ours.capsules, capsules, [inputs, weight])
    plain = dynamic_routing(inputs, weight, mask, iterations)
    assert plain.couplings is None
    assert_same_function(
        plain.capsules, direct.routing(inputs, weight, mask, iterations)[0], [inputs, weight]
    )


def test_routing_never_builds_the_votes():
    class Largest(TorchDispatchMode):
        elements = 0

        def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
            result = operation(*args, **(kwargs or {}))
            if isinstance(result, torch.Tensor):
                self.elements = max(self.elements, result.numel())
            return result

    inputs, weight = (
        torch.randn(2, 200, 8, requires_grad=True),
        torch.randn(30, 8, 16, requires_grad=True),
    )
    with Largest() as largest:
        dynamic_routing(inputs, weight).capsules.sum().backward()
    assert 0 < largest.elements <= 2 * 200 * 30


@given(lengths, st.sampled_from(["lstm", "gru"]))
def test_two_one_way_passes_equal_a_packed_layer(lengths, encoder):
    ours = tiny_model(encoder=encoder).double().capsule.encoder
    packed, mask = direct.PackedRecurrence(ours), mask_of(lengths)
    inputs = torch.randn(*mask.shape, 8, dtype=torch.double, requires_grad=True)
    leaves = ([inputs, *layer.parameters()] for layer in (ours, packed))
    assert_same_function(ours(inputs, mask) * mask[..., None], packed(inputs, mask), *leaves)


def test_bicapsnet_le_is_the_papers():
    model = tiny_model(**ARCHITECTURES["bicapsnet-le"], routing_iterations=3).double()
    ids = torch.randint(2, 30, (3, 9)) * mask_of([9, 2, 5])
    leaves = [
        model.get_input_embeddings().weight,
        model.capsule.labels.weight,
        model.capsule.head.weight,
    ]
    assert_same_function(model(ids).logits, direct.BiCapsNetLE(model)(ids), leaves)


@pytest.mark.parametrize("name", ["lstm-label-capsule", "laat", "leam"])
def test_attention_over_long_notes_is_the_same_function(name, monkeypatch):
    model = tiny_model(**ARCHITECTURES[name]).double()
    ids = torch.randint(2, 30, (3, 9)) * mask_of([9, 0, 5])
    small = model(ids).logits
    monkeypatch.setattr(routing, "_SMALL_ATTENTION", 0)
    assert_same_function(model(ids).logits, small, list(model.parameters()))


@pytest.mark.parametrize(("rounds", "length"), [(1, 7), (3, 7), (2, 600)])
def test_label_capsules_are_their_plain_reference(rounds, length):
    model, ids = tiny_model(routing_iterations=rounds).double(), torch.randint(2, 30, (length,))
    reference = direct.label_capsules(model, ids)
    assert_same_function(model(ids[None]).logits[0], reference, list(model.parameters()))


def test_the_mention_head_is_its_plain_reference():
    model = tiny_model(head="mention", tree_size=9, leaf_count=6, routing_iterations=1).double()
    model.capsule.head.leaves.title_tokens[:, :3].random_(0, 30)
    model.capsule.head.leaves.paths.random_(0, 10)
    ids, mentions = torch.randint(2, 30, (7,)), [0, 1, 1, 2, 0, 3, 0]
    targets = [[0, 0, 3, 1, 2], [2, 4, 6, 4, 6], [0, 0, 3, 0, 2]]
    gold = {"mentions": torch.tensor([mentions]), "mention_targets": torch.tensor([targets])}
    ours, reference = (
        model(ids[None], **gold).loss,
        direct.mention_loss(model, ids, mentions, targets),
    )
    weights = list(model.parameters())
    assert_close(ours, reference.float())
    gradients = (torch.autograd.grad(loss, weights) for loss in (ours, reference))
    assert_close(*gradients, atol=1e-5, rtol=1e-4)
