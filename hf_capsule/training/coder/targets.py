"""A row's mentions, as the coder's loss takes them."""

from bisect import bisect_left, bisect_right

from ...corpora.corpus import Example
from ...model.mention_head import IGNORED
from ...model.predictor import Predictor
from ...model.segmentation import Tokens

TARGET_SIZE = 5


def mention_targets(
    example: Example, tokens: Tokens, coder: Predictor
) -> tuple[list[int], list[int]]:
    """Each token's mention, and `TARGET_SIZE` numbers for each of those: see `MentionHead.loss`.

    A span with no code of this edition teaches nothing.
    """
    table, ids = coder.coder.table, coder.config.label2id
    starts, ends = tokens.offsets.T.tolist()
    mentions, targets = [0] * len(starts), list[int]()
    for span in example.spans:
        first, last = bisect_right(ends, span.start), bisect_left(starts, span.end)
        if first >= last or any(mentions[first:last]):
            continue
        number = IGNORED
        if code := table.system.nearest(span.label):
            category = table.system.path(code)[-1]
            targets += [ids[category], *table.ranges[category], *table.meant_by(code)]
            number = len(targets) // TARGET_SIZE
        mentions[first:last] = [number] * (last - first)
    return mentions, targets
