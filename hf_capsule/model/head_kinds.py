"""The heads, by the names that a config gives them."""

from .heads import CapsuleHead, Head, LabelAttentionHead, LabelCapsuleHead, LeamHead, MaxPoolHead
from .mention_head import MentionHead

HEADS: dict[str, type[Head]] = {
    "max_pool": MaxPoolHead,
    "capsule": CapsuleHead,
    "label_capsule": LabelCapsuleHead,
    "label_attention": LabelAttentionHead,
    "leam": LeamHead,
    "mention": MentionHead,
}
