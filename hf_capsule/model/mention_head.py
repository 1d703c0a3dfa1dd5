"""The coder's head: positions form mentions, and each mention routes itself to a code.

The other heads ask each label where it is, so every label finds something in a long note and
nothing in one word. Here the softmax runs over the capsules, as in the papers' routing: a mention
shares itself among the categories and "none", and then among its category's leaves.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .configuration_capsule import CapsuleConfig
from .embeddings import LabelVectors
from .heads import Encoded, Head
from .readouts import Readout

OUTSIDE, BEGINS, INSIDE = range(3)
IGNORED = -100
TITLE_TOKENS, PATH_CODES = 16, 3  # kept for each leaf
_PATH_SIZE = 32
_LIKELY = 0.3  # the chance from which a position is proposed as part of a mention
_NEVER = -30.0  # the logit of a category in a text with no mention


class MentionHead(Head):
    """Its pooled vectors are the mentions'. The first is of all the text outside them."""

    needs_label_vectors = needs_codes = True

    def __init__(self, config: CapsuleConfig, input_size: int) -> None:
        super().__init__()
        self.size, self.iterations = config.embedding_size, config.routing_iterations
        self.tags = nn.Linear(input_size, 3)
        self.primary = nn.Linear(input_size, self.size + 1)  # a position's vote, and its weight
        self.norm = nn.LayerNorm(self.size)
        self.mixing = nn.Sequential(
            nn.Linear(self.size, 2 * self.size), nn.GELU(), nn.Linear(2 * self.size, self.size)
        )
        self.leaves = Leaves(config)

    def readout(self, config: CapsuleConfig) -> Readout:
        return MentionReadout(config)

    def forward(self, text: Encoded) -> Tensor:
        return self.pool(text, self.find(text)[0])

    def couplings(self, text: Encoded, which: Tensor | slice = slice(None)) -> Tensor:
        return F.one_hot(self.find(text)[0]).to(text.states.dtype)[..., which]

    def find(self, text: Encoded) -> tuple[Tensor, Tensor]:
        """Each position's mention, from 1 with 0 for none, and its chance of being in one."""
        tags = self.tags(text.states).float().softmax(-1)
        chance = (1 - tags[..., OUTSIDE]) * text.mask
        inside = chance > _LIKELY
        follows = F.pad(inside, (1, 0))[:, :-1] & (tags[..., INSIDE] > tags[..., BEGINS])
        return (inside & ~follows).long().cumsum(1) * inside, chance

    def votes(self, states: Tensor, vectors: Tensor) -> Tensor:
        primary = self.primary(states)
        return primary[..., -1:].sigmoid() * (primary[..., :-1] + vectors)

    def capsule(self, summed_votes: Tensor) -> Tensor:
        normal = self.norm(summed_votes)
        return normal + self.mixing(normal)

    def route(self, votes: Tensor, owners: Tensor, count: Tensor, labels: Tensor) -> Tensor:
        """The capsule of each of `count` owners of `votes` [N, size], zero where it has none.

        Each further round weights a vote by its agreement with its owner's categories.
        """
        places = owners[:, None].expand_as(votes)
        empty = votes.new_zeros(count, self.size)  # type: ignore[call-overload]
        sums = empty.scatter_add(0, places, votes)
        for _ in range(self.iterations - 1):
            chosen = (self.capsule(sums) @ labels.T).softmax(-1) @ labels
            agreement = F.cosine_similarity(votes, chosen[owners], -1, eps=1e-4)
            sums = empty.scatter_add(0, places, votes * agreement.exp()[:, None].to(votes.dtype))
        return self.capsule(sums) * sums.ne(0).any(-1, keepdim=True)

    def pool(self, text: Encoded, mentions: Tensor) -> Tensor:
        """The capsule of each of `mentions` [B, T]: [B, 1 + most, size]."""
        votes = self.votes(text.states, text.vectors) * text.mask[..., None]
        batch, most = mentions.shape[0], mentions.max() + 1
        owners = mentions + most * torch.arange(batch, device=mentions.device)[:, None]
        labels: Tensor = text.label_vectors  # type: ignore[assignment]
        capsules = self.route(votes.flatten(0, 1), owners.flatten(), batch * most, labels)
        return capsules.view(batch, -1, self.size)

    def loss(
        self,
        text: Encoded,
        words: Tensor,
        readout: "MentionReadout",
        mentions: Tensor,
        targets: Tensor,
    ) -> Tensor:
        """For gold `mentions` [B, T], where IGNORED marks what is not known, and word vectors.

        `targets` [B, most, 5] holds each mention's category, the range of that category's leaves,
        and the range of the right ones. It is padded with zeros.
        """
        continued = mentions == F.pad(mentions, (1, 0))[:, :-1]
        tags = torch.where(mentions > 0, torch.where(continued, INSIDE, BEGINS), mentions)
        tags = tags.masked_fill(~text.mask, IGNORED)
        finding = F.cross_entropy(self.tags(text.states).float().mT, tags, reduction="sum")

        known = text._replace(mask=text.mask & (mentions != IGNORED))
        pooled = self.pool(known, mentions.clamp(min=0))
        targets = targets[:, : pooled.shape[1] - 1]
        real = targets[..., 2] > 0
        capsules, targets = pooled[:, 1:][real], targets[real]
        outside = pooled[:, 0][pooled[:, 0].ne(0).any(-1)]
        shares = readout.log_shares(torch.cat([capsules, outside]), text.label_vectors)
        none = targets.new_full((len(outside),), shares.shape[1] - 1)
        routing = F.nll_loss(shares, torch.cat([targets[:, 0], none]), reduction="sum")
        choosing = self.leaves.loss(capsules, words, targets[:, 1:])
        return (finding + routing + choosing) / len(mentions)


class Leaves(nn.Module):
    """A leaf's vector is built from its title's words and its path, so that each costs little."""

    title_tokens: Tensor
    paths: Tensor

    def __init__(self, config: CapsuleConfig) -> None:
        super().__init__()
        self.query = nn.Linear(config.embedding_size, config.embedding_size + _PATH_SIZE + 1)
        self.token_biases = nn.Parameter(torch.empty(config.vocab_size, 1))
        self.code_vectors = nn.Parameter(torch.empty(config.tree_size + 1, _PATH_SIZE))
        for name, width in (("title_tokens", TITLE_TOKENS), ("paths", PATH_CODES)):
            self.register_buffer(name, torch.zeros(config.leaf_count, width, dtype=torch.int32))

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.token_biases)
        nn.init.normal_(self.code_vectors, std=0.01)

    def queries(self, capsules: Tensor) -> Tensor:
        queries = self.query(capsules)
        own = F.pad(capsules, (0, _PATH_SIZE + 1), value=0.0)  # which already points at its words
        return 0.1 * (queries + own) + F.pad(torch.zeros_like(queries[..., 1:]), (0, 1), value=1.0)

    def vectors(self, words: Tensor, which: Tensor) -> Tensor:
        """A leaf's logit is its vector times a query."""
        tokens, paths = self.title_tokens[which], self.paths[which]
        parts = (tokens, words), (paths, self.code_vectors), (tokens, self.token_biases)
        sums = [_sum_of_rows(ids, table) for ids, table in parts]
        return torch.cat([0.5 * sums[0], 4 * sums[1], sums[2]], -1)

    def loss(self, capsules: Tensor, words: Tensor, ranges: Tensor) -> Tensor:
        first, last, right_first, right_last = ranges.T
        owners = torch.repeat_interleave(last - first)
        offsets = (last - first).cumsum(0) - (last - first)
        leaves = torch.arange(len(owners), device=owners.device) + (first - offsets)[owners]
        distinct, places = leaves.unique(return_inverse=True)
        vectors = self.vectors(words, distinct).index_select(0, places)
        logits = (self.queries(capsules).index_select(0, owners) * vectors).sum(-1).float()
        right = (right_first[owners] <= leaves) & (leaves < right_last[owners])
        total = log_sums(logits, owners, len(ranges))
        return (total - log_sums(logits[right], owners[right], len(ranges))).sum()


def _sum_of_rows(ids: Tensor, table: Tensor) -> Tensor:
    """Without row 0, which pads."""
    if torch.jit.is_tracing():  # ONNX has no such operator
        return (F.embedding(ids, table) * (ids > 0)[..., None]).sum(1)
    return F.embedding_bag(ids, table, mode="sum", padding_idx=0)


def log_sums(logits: Tensor, owners: Tensor, count: int) -> Tensor:
    """`logsumexp` over each owner's logits."""
    tops = logits.new_full((count,), -torch.inf).scatter_reduce(0, owners, logits.detach(), "amax")
    return tops + logits.new_zeros(count).index_add(0, owners, (logits - tops[owners]).exp()).log()


class MentionReadout(Readout):
    """A text's score for a category is its best mention's share, whatever the mention's status."""

    def __init__(self, config: CapsuleConfig) -> None:
        super().__init__()
        self.biases = LabelVectors(config.num_labels, 1, length=0.01)
        self.none = nn.Linear(config.embedding_size, 1)

    def log_shares(self, capsules: Tensor, label_vectors: Tensor | None) -> Tensor:
        """Of each category, and last of "none"."""
        logits = F.linear(capsules, label_vectors, self.biases.weight[:, 0])  # type: ignore[arg-type]
        return torch.cat([logits, self.none(capsules)], -1).float().log_softmax(-1)

    def forward(self, pooled: Tensor, label_vectors: Tensor | None) -> Tensor:
        shares = self.log_shares(pooled, label_vectors)[..., :-1]
        best = shares.masked_fill(~pooled.ne(0).any(-1, keepdim=True), _NEVER).amax(1)
        return best - (1 - best.exp()).clamp(min=1e-4).log()
