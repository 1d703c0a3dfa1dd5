import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer, DataCollatorWithPadding

from hf_capsule import CapsuleTokenizer
from hf_capsule.model.normalization import normalize
from hf_capsule.model.segmentation import MAX_CHARACTERS, MAX_TOKENS, SEGMENTERS

awkward = st.sampled_from(
    [
        "&gt;",
        "&amp;lt;",
        "&#34;",
        "血糖",
        "Ａ",
        "㎎",
        "İ",
        "e\u0301",
        " ",
        "\r\n",
        "#",
        "\u200b",
        "ab",
    ]
)
texts = st.lists(awkward | st.text(max_size=3), max_size=8).map("".join)


def chinese(**options):
    return CapsuleTokenizer(
        tokens=list("血糖高<"), words=["血糖"], segmenter="characters+jieba", **options
    )


@pytest.mark.parametrize("segmenter", sorted({*SEGMENTERS} - {"pretrained"}))
@given(text=texts)
def test_offsets_point_at_what_each_token_came_from(segmenter, text):
    tokenizer = CapsuleTokenizer(tokens=["a", "##b"], segmenter=segmenter)
    (cut,) = tokenizer.cut([text], offsets=True)
    assert len({len(column) for column in cut if len(column)}) <= 1
    assert cut.offsets.tolist() == sorted(cut.offsets.tolist())
    for token, (start, end) in zip(tokenizer.tokenize(text), cut.offsets, strict=True):
        own = normalize(text[start:end])
        assert own.strip() if token == "[UNK]" else token.removeprefix("##") in own


def test_width_case_and_entities_are_normalised():
    tokenizer = CapsuleTokenizer()
    assert tokenizer.cutter.words("ＨｂＡ１ｃ &gt; 7％, Me\u0301nie\u0300re") == [
        "hba",
        "1",
        "c",
        ">",
        "7",
        "%",
        ",",
        "ménière",
    ]
    assert tokenizer("a &gt; b", return_offsets_mapping=True)["offset_mapping"] == [
        (0, 1),
        (2, 6),
        (7, 8),
    ]


def test_unknown_words_are_spelled_in_pieces():
    tokenizer = CapsuleTokenizer(tokens=["neph", "##ritis", "##r", "acute"])
    assert tokenizer.tokenize("Acute nephritis xyz") == ["acute", "neph", "##ritis", "[UNK]"]
    assert tokenizer.decode(tokenizer.encode("Acute nephritis xyz")) == "acute nephritis [UNK]"


def test_batches_padding_and_truncation():
    batch = chinese()(["血糖<", ""], padding=True, return_tensors="pt", return_offsets_mapping=True)
    assert batch["input_ids"].tolist() == [[2, 3, 5], [0, 0, 0]]
    assert batch["word_input_ids"].tolist() == [[2, 2, 1], [0, 0, 0]]
    assert batch["attention_mask"].tolist() == [[1, 1, 1], [0, 0, 0]]
    assert batch["offset_mapping"].shape == (2, 3, 2)
    assert chinese()("血糖<", truncation=True, max_length=2)["word_input_ids"] == [2, 2]
    assert chinese(padding_side="left")("血糖", padding="max_length", max_length=3)[
        "word_input_ids"
    ] == [0, 2, 2]
    collated = DataCollatorWithPadding(chinese())([chinese()("血糖<"), chinese()("高")])
    assert collated["word_input_ids"].tolist() == [[2, 2, 1], [1, 0, 0]]


def test_a_user_dictionary_is_saved_and_stays_with_its_tokenizer(tmp_path):
    text = "服用阿托伐他汀钙片"
    CapsuleTokenizer(segmenter="jieba", user_dictionary=["阿托伐他汀钙片 100"]).save_pretrained(
        tmp_path
    )
    for copy in (
        CapsuleTokenizer.from_pretrained(tmp_path),
        AutoTokenizer.from_pretrained(tmp_path),
    ):
        assert pickle.loads(pickle.dumps(copy)).cutter.words(text) == ["服用", "阿托伐他汀钙片"]
    assert "阿托伐他汀钙片" not in CapsuleTokenizer(segmenter="jieba").cutter.words(text)


def test_added_tokens_are_used_and_saved(tmp_path):
    tokenizer = CapsuleTokenizer(tokens=["a"])
    tokenizer.add_tokens(["covid"])
    tokenizer.save_pretrained(tmp_path)
    assert CapsuleTokenizer.from_pretrained(tmp_path).encode("a COVID") == [2, 3]


@pytest.mark.parametrize(
    "text", ["a" * (MAX_CHARACTERS + 1), "a " * (MAX_TOKENS + 1)], ids=["characters", "tokens"]
)
def test_a_text_past_the_limit_is_refused(text):
    with pytest.raises(ValueError, match="over the limit"):
        CapsuleTokenizer()(text)


@pytest.mark.parametrize(
    "text",
    [
        "Asthma. No fever.",
        "Denies fever, chills or fever at night. Asthma.",
        "No fever but asthma",
        "Asthma, no fever, asthma",
        "Asthma without fever and asthma",
        "Fever was ruled out. Asthma was confirmed.",
        "Asthma is present and fever is absent",
        "Fever and fever have been excluded; asthma",
        "Negative for fever, positive for asthma",
        "She does not have fever and has asthma",
        "He doesn't report any fever. Asthma",
        "Fever: none\nAsthma: yes",
        "Denies: fever, fever\nAsthma",
        "No fever\nAsthma",
        "No cough,\nfever or chills. Asthma",
        "There is no evidence of fever in this patient with asthma",
        "No improvement in her asthma. Never had fever.",
        "Asthma cannot be ruled out. Free of fever.",
        "No history other than asthma; neither fever nor fever",
        "Asthma is not well controlled, fever not present.",
        "She is not taking anything for her asthma",
        "No fever and a mild asthma",
    ],
)
def test_what_a_note_denies_is_left_out(text):
    tokens = CapsuleTokenizer(tokens=["fever", "asthma"], skip_denied=True).tokenize(text)
    assert "fever" not in tokens
    assert tokens.count("asthma") == text.lower().count("asthma")
