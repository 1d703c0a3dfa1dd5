"""What prediction asks of the network. PyTorch runs these, and exports them for onnxruntime.

A batch is `ids` and `word_ids` [B, T], padded on the right.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

import torch
from torch import Tensor
from torch.nn import functional as F

from .heads import Encoded
from .proposals import SHORT_TOKENS

if TYPE_CHECKING:
    from transformers import PreTrainedModel as Model

_CATEGORIES = 5  # that a mention's alternatives come from
_FAINT = 0.03  # words with this chance are worth a look in the lexicon


def scores(model: "Model", ids: Tensor, word_ids: Tensor) -> tuple[Tensor, ...]:
    """The logits [B, labels]."""
    return (model.classify(model.capsule.encode(ids, word_input_ids=word_ids)[0]),)


def evidence(model: "Model", ids: Tensor, word_ids: Tensor, labels: Tensor) -> tuple[Tensor, ...]:
    """How much each position of one text counts for each of `labels`: [labels, T], summing to 1.

    With a pair table, that is the position's share of the network's logit, plus what the table
    gives for its token and its pair.
    """
    text = model.capsule.encode(ids, word_input_ids=word_ids)[0]
    shares = _shares(_strengths(model, text, labels))
    if model.pairs is None:
        return (shares,)
    network, table = model.network_logits(text), model.pairs.by_position(text.ids, text.mask)[0]
    if not model.config.multi_label:  # a softmax sees only how far a label is above the others
        network, table = network - network.mean(), table - table.mean(-1, keepdim=True)
    return (_shares((shares * network[0, labels, None] + table.T[labels]).relu() + 1e-6 * shares),)


def _strengths(model: "Model", text: Encoded, labels: Tensor) -> Tensor:
    """The couplings where the head routes to each label apart, else gradient times state."""
    if model.capsule.head.per_label:
        return model.capsule.head.couplings(text, labels)[0].T
    with torch.enable_grad():
        states = text.states.detach().requires_grad_()
        logits = model.network_logits(text._replace(states=states))[0, labels]
        slopes = [torch.autograd.grad(one, states, retain_graph=True)[0] for one in logits]
    return (torch.cat(slopes) * text.states).sum(-1).relu()


def _shares(strengths: Tensor) -> Tensor:
    return strengths.float() / strengths.float().sum(-1, keepdim=True).clamp(min=1e-12)


def mentions(model: "Model", ids: Tensor, word_ids: Tensor) -> tuple[Tensor, ...]:
    """A coder's spans: its mentions, then all of each short text, then faint hints of others.

    Only their positions vote. It gives each position's chance of being in a mention, and its span
    [B, T]; each text's span [B]; the likeliest categories and their shares, for all but the hints;
    and each span's query for the leaves. Span 0 is none.
    """
    head, labels = model.capsule.head, model.capsule.labels.weight
    text = model.capsule.encode(ids, word_input_ids=word_ids)[0]
    found, chances = head.find(text)
    faint = (found == 0) & (chances > _FAINT)
    is_short = (text.mask.sum(1) <= SHORT_TOKENS) & text.mask[:, 0]
    spans = _numbered(found)
    wholes = (spans.max() + is_short.long().cumsum(0)) * is_short
    firm = spans.max() + is_short.sum()
    spans = spans + (firm + _numbered(faint.long())) * faint

    owners = torch.cat([spans.flatten(), (wholes[:, None] * text.mask).flatten()])
    voting = F.pad(owners[1:], (1, 0), value=1).nonzero()[:, 0]  # never none
    places = voting % spans.flatten().shape[0]
    votes = head.votes(text.states.flatten(0, 1)[places], text.vectors.flatten(0, 1)[places])
    capsules = head.route(votes, owners[voting], owners.max() + 1, labels)
    shares = model.readout.log_shares(capsules[: firm + 1], labels)[:, :-1]
    best, categories = shares.topk(min(_CATEGORIES, model.config.num_labels))
    return chances, spans, wholes, categories, best.exp(), head.leaves.queries(capsules)


def _numbered(runs: Tensor) -> Tensor:
    """Each run of one number other than 0, counted through the whole batch from 1."""
    begins = (runs != 0) & (runs != F.pad(runs, (1, 0))[:, :-1])
    return begins.flatten().long().cumsum(0).view_as(runs) * (runs != 0)


def leaves(model: "Model", which: Tensor) -> tuple[Tensor, ...]:
    """The vectors of those of a coder's leaves."""
    return (model.capsule.head.leaves.vectors(model.get_input_embeddings().weight, which),)


TASKS: dict[str, Callable[..., tuple[Tensor, ...]]] = {
    task.__name__: task for task in (scores, evidence, mentions, leaves)
}
