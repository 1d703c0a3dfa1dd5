"""A spaCy component that sets a coder's mentions as spans, with the attributes that medspaCy has.

nlp = spacy.blank("en")
nlp.add_pipe("hf_capsule", config={"model": "icd10-en"})
"""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

from .errors import CapsuleError
from .loading import load
from .model.results import Prediction
from .model.selection import Selection

_FLAGS = {
    "is_negated": "denied",
    "is_uncertain": "uncertain",
    "is_historical": "historical",
    "is_hypothetical": "hypothetical",
    "is_family": "family",
}


@Language.factory("hf_capsule", default_config={"model": "icd10-en", "scope": "encounter"})
class CodingComponent:
    """Mentions go to `doc.spans[name]`, and to `doc.ents` where they overlap no other entity."""

    def __init__(self, nlp: Language, name: str, model: str, scope: str) -> None:
        self.name, self.coder = name, load(model)
        self.selection = Selection(evidence=True, scope=scope)
        if not self.coder.is_coder:
            raise CapsuleError(f"{model} finds no mentions: name a coder, such as icd10-en.")
        defaults = dict.fromkeys(("code", "status", "note_section")) | dict.fromkeys(_FLAGS, False)
        for attribute, default in defaults.items():
            if not Span.has_extension(attribute):
                Span.set_extension(attribute, default=default)
        if not Doc.has_extension("codes"):
            Doc.set_extension("codes", default=None)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            found = self.coder.predict([doc.text for doc in batch], self.selection)
            yield from map(self._annotate, batch, found)

    def _annotate(self, doc: Doc, labels: Prediction) -> Doc:
        spans = []
        for mention in labels.mentions or ():
            span = doc.char_span(
                mention["start"], mention["end"], "PROBLEM", alignment_mode="expand"
            )
            if span is None:
                continue
            span._.code, span._.status = mention["code"], mention["status"]
            span._.note_section = mention["section"]
            for flag, status in _FLAGS.items():
                span._.set(flag, mention["status"] == status)
            spans.append(span)
        doc.spans[self.name], doc._.codes = spans, list(labels)
        free = (span for span in spans if not any(token.ent_type for token in span))
        doc.set_ents(filter_spans(free), default="unmodified")
        return doc
