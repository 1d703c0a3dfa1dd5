"""Telling which language a text is in, as far as a model must know.

General detectors fail on "ECOG 0-1" and "anemia", and would be a requirement of every checkpoint.
This one goes by script, and then by the commonest words of clinical text.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable

NAMES = {
    "en": "English",
    "zh": "Chinese",
    "es": "Spanish",
    "fr": "French",
    "de": "German",
    "it": "Italian",
    "pt": "Portuguese",
    "nl": "Dutch",
}
_COMMON_WORDS = {
    "en": """the of and with for is was were are has have had not to in on at or from by he
        she his her this that who any than over under no a an as be been patient patients denies
        history pain years old age aged male female women men pregnant pregnancy smoker smokers
        consent disease healthy adult adults children cancer left right acute chronic non per met
        die links von""",
    "es": """de la el los las del con por para sin una que se y en no a al es su años niega paciente
        dolor fiebre tos refiere presenta acude antecedentes enfermedad aguda agudo crónica crónico
        izquierda izquierdo derecha derecho hipertensión hipertension insuficiencia neumonía
        neumonia asma tipo cabeza infección infeccion fractura cardíaca cardiaca disnea infarto""",
    "fr": """de la le les des du et avec sans pour une un est pas dans sur au aux il elle a en ans
        patient patiente douleur douleurs fièvre toux antécédents maladie aiguë aigu chronique
        gauche droite diabète insuffisance cardiaque artérielle pneumonie asthme""",
    "de": """der die das und mit ohne bei von ist nicht kein keine eine ein im in an seit hat wurde
        patient patientin jahre schmerzen fieber husten akute akuter chronische links rechts typ
        hypertonie arterielle herzinsuffizienz pneumonie kopfschmerzen erkrankung""",
    "it": """di il la le gli della del con senza per una un che non e è a in da anni paziente dolore
        febbre tosse nega riferisce malattia acuta cronica sinistra destra diabete ipertensione
        insufficienza polmonite tipo asma""",
    "pt": """de da do dos das com sem por para uma um que não e em a no na os as anos paciente dor
        febre tosse nega refere doença aguda crônica esquerda direita hipertensão insuficiência
        tipo asma cabeça""",
    "nl": """de het een en van met zonder voor niet geen bij op is in heeft jaar patiënt pijn koorts
        hoesten ziekte chronische links rechts hypertensie hoofdpijn""",
}
_COMMON = {language: frozenset(words.split()) for language, words in _COMMON_WORDS.items()}
_ALL_COMMON = frozenset().union(*_COMMON.values())
_FOREIGN = {language: _ALL_COMMON - words for language, words in _COMMON.items()}
_SAMPLE = 600  # characters
_HAN = re.compile(r"[\u3400-\u9fff]")
# Cyrillic to Georgian, kana and hangul. Greek counts in runs alone, as its letters name things.
_OTHER_SCRIPT = re.compile(r"[\u0400-\u10ff]+|[\u3041-\u30fa\uac00-\ud7af]|[\u0386-\u03ce]{4,}")
_NOT_ONLY_CHINESE = re.compile(r"[A-Za-zÀ-ɏ\u0386-\u10ffḀ-ỿ\u3041-\u30fa\uac00-\ud7af]")
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")
# A word of prose: no abbreviation, and no unit after a number or beside a stroke.
_PROSE_WORD = re.compile(r"(?<![\w/&-])(?<!\d )[A-Z]?[a-zß-öø-ÿ]{3,}(?![\w/-])")


def mismatch(text: str, language: str | None, vocabulary: Container[str]) -> str | None:
    """Why a model of `language` cannot read the text, or None if it can."""
    if language not in NAMES:
        return None
    text = text[:_SAMPLE]
    fits = _may_be_chinese(text) if language == "zh" else _may_be(text, language, vocabulary)
    return None if fits else f"the text is not in {NAMES[language]}, which the model reads"


def _may_be_chinese(text: str) -> bool:
    if not _NOT_ONLY_CHINESE.search(text):
        return True
    han = len(_HAN.findall(text))
    if 4 * len(_OTHER_SCRIPT.findall(text)) > han:
        return False
    prose = len(_PROSE_WORD.findall(text))
    if han:
        return prose < 8 + han
    words = [word.lower() for word in _LATIN_WORD.findall(text) if len(word) > 2]
    return prose < 2 and _ALL_COMMON.isdisjoint(words)


def _may_be(text: str, language: str, vocabulary: Container[str]) -> bool:
    words, common = _latin_words(text), _COMMON[language]
    if not text.isascii() and _foreign_script(text) > len(words):
        return False
    own = sum(map(common.__contains__, words))
    foreign = list(filter(_FOREIGN[language].__contains__, words))
    if text.isascii() and len(foreign) <= own / 2:  # as is usual, and quick to see
        return True
    unknown = [word for word in words if word not in vocabulary and word not in _ALL_COMMON]
    accented = sum(not word.isascii() for word in unknown)  # one may be "Ménière"
    strange = foreign + unknown
    return (
        len(foreign) + max(accented - 1, 0) <= own / 2
        or len(strange) < 0.45 * len(words)
        or all(len(word) <= 2 for word in strange)  # "de Quervain"
    )


def _latin_words(text: str) -> list[str]:
    """In lower case, and without short abbreviations such as the LE of "LE edema"."""
    words = _LATIN_WORD.findall(text)
    return [word.lower() for word in words if len(word) > 3 or not word.isupper()]


def _foreign_script(text: str) -> int:
    return len(_HAN.findall(text)) + len(_OTHER_SCRIPT.findall(text))


def detect_language(texts: Iterable[str]) -> str | None:
    """The language of most of the texts, or None if it is none of `NAMES`."""
    text = " ".join(text[:_SAMPLE] for text in texts)
    words = _latin_words(text)
    if _foreign_script(text) > len(words):
        return "zh" if _may_be_chinese(text) else None
    if not _may_be(text, "en", ()):
        counts = Counter(words)
        uses = {name: sum(counts[word] for word in common) for name, common in _COMMON.items()}
        best = max(uses, key=uses.__getitem__)
        return best if uses[best] > 0.1 * len(words) else None
    return "en"
