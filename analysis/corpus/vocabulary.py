"""Read people's words for languages, countries, emotions, sexes and intensities.

Matching is exact up to case, accents and separators. A near miss is only ever offered.
"""

import difflib
import functools
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse
from typing import Literal

import langcodes
import pycountry

UNKNOWN = frozenset({"", "unknown", "n a", "na", "nan", "none", "null", "unspecified"})
RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}

# Only changes of word form: joy is not happiness, anxiety is not fear, and calm is not neutral.
EMOTION_FORMS = """
    neutral neutrality, anger angry, disgust disgusted, fear fearful afraid, happiness happy,
    sadness sad, surprise surprised, acceptance, achievement, admiration, adoration,
    amazement amazed, amusement amused, annoyance annoyed, anticipation, anxiety anxious,
    apology apologetic, approval, attention, awe, boredom bored, calm calmness, comfort,
    compassion, confusion confused, contempt contemptuous, contentment content, cuteness,
    depression depressed, desire, despair, disappointment disappointed, discomfort, distance,
    distress distressed, dominance, doubt, ecstasy, effort, elation elated,
    embarrassment embarrassed, emphasis, enthusiasm enthusiastic, envy, exaltation,
    excitement excited, friendliness friendly, frustration frustrated, gratification, gratitude,
    grief, guilt guilty, helplessness, hope, impatience, indifference, indignation, insecurity,
    interest interested, irony ironic, irritation irritated, joy joyful, love, lust, negativity,
    nervousness nervous, pain, panic, peace, pensiveness pensive, pleasure, power, pride proud,
    prohibition, realization, relief relieved, resignation, sarcasm sarcastic, seduction,
    serenity, shame ashamed, shock shocked, sleepiness sleepy, soothing, startle, stress stressed,
    sympathy, tenderness tender, trust, worry worried, other
"""
COMPOUND_EMOTIONS = ("cold anger", "hot anger", "pleasant surprise")
# Emotions that a person may want to count as one of the modelled ones.
NEIGHBOURS = {"joy": "happiness", "hot anger": "anger", "pleasant surprise": "surprise"}

REGION = r"(?<=^[a-z]{2})[-_][A-Z]{2}$"  # of a tag such as en-GB
LANGUAGE_ALIASES = {
    "farsi": "fa",
    "mandarin": "zh",
    "mandarin chinese": "zh",
    "cmn": "zh",
    "cantonese": "yue",
    "greek": "el",
    "bangla": "bn",
    "odia": "or",
    "oriya": "or",
    "punjabi": "pa",
    "pashto": "ps",
    "slovene": "sl",
    "flemish": "nl",
    "castilian": "es",
    "deutsch": "de",
    "non verbal": "zxx",
}
COUNTRY_ALIASES = {
    "uk": "GB",
    "great britain": "GB",
    "england": "GB",
    "scotland": "GB",
    "wales": "GB",
    "northern ireland": "GB",
    "u s": "US",
    "u s a": "US",
    "russia": "RU",
    "turkey": "TR",
    "the netherlands": "NL",
    "holland": "NL",
    "ivory coast": "CI",
    "palestine": "PS",
    "uae": "AE",
}

WORD = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """Return the text in lower case, without accents and with single spaces between its words."""
    if not text.isascii():
        text = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))
    return " ".join(WORD.findall(text.casefold()))


@dataclass(frozen=True)
class Vocabulary:
    """The accepted spellings of one field's values, and advice for any other spelling."""

    advice: str
    words: Callable[[], dict[str, str]]  # folded spelling → value
    ignored: str = "$^"  # a part of the text that does not change the value

    def read(self, text: str) -> str | None:
        """Return the value, "" if the text means unknown, or None if it is not understood."""
        folded = fold(re.sub(self.ignored, "", text))
        return self.words().get(folded, "" if folded in UNKNOWN else None)

    def nearest(self, text: str) -> str:
        """Return a close spelling to offer, or "" if there is none."""
        folded = fold(text)
        words = self.words()
        begun = [word for word in words if len(folded) >= 3 and word.startswith(folded)]
        return next(iter(difflib.get_close_matches(folded, words, 1, 0.75) + begun), "")


def _forms(listing: str) -> dict[str, str]:
    """Map each word to the first word of its comma-separated group."""
    return {word: group.split()[0] for group in listing.split(",") for word in group.split()}


@functools.cache
def _emotions() -> dict[str, str]:
    return _forms(EMOTION_FORMS) | {name: name for name in COMPOUND_EMOTIONS}


@functools.cache
def _languages() -> dict[str, str]:
    names = {}
    codes = {}
    # Major languages come last and so win a shared spelling.
    for language in sorted(pycountry.languages, key=lambda entry: hasattr(entry, "alpha_2")):
        code = getattr(language, "alpha_2", language.alpha_3)
        names[fold(language.name)] = code
        if hasattr(language, "alpha_2"):
            names[fold(re.sub(r"\(.*\)", "", language.name))] = code
        for key in ("alpha_2", "alpha_3", "bibliographic"):
            codes[getattr(language, key, code)] = code
    words = names | codes | LANGUAGE_ALIASES
    return {word: code for word, code in words.items() if word not in UNKNOWN | {"und"}}


@functools.cache
def _countries() -> dict[str, str]:
    keys = ("alpha_2", "alpha_3", "name", "official_name", "common_name")
    words = {
        fold(getattr(country, key, country.name)): country.alpha_2
        for country in pycountry.countries
        for key in keys
    }
    return words | COUNTRY_ALIASES


EMOTION = Vocabulary("an English name such as anger or neutral", _emotions)
LANGUAGE = Vocabulary("one English name or ISO 639 code, such as German or de", _languages, REGION)
COUNTRY = Vocabulary("one English name or ISO 3166 code, such as Germany or DE", _countries)
SEX = Vocabulary(
    "female, male, other or unknown",
    lambda: (
        _forms("female f woman women, male m man men, other nonbinary") | {"non binary": "other"}
    ),
)
INTENSITY = Vocabulary(
    "low, medium or high", lambda: _forms("low lo weak, medium md mid normal, high hi strong")
)
SPLIT = Vocabulary(
    "train, validation or test",
    lambda: _forms("train training, validation val valid dev devel development, test testing"),
)
VOCABULARIES = {
    "emotion": EMOTION,
    "sex": SEX,
    "language": LANGUAGE,
    "country": COUNTRY,
    "intensity": INTENSITY,
    "split": SPLIT,
}


@functools.lru_cache(10_000)
def language_name(code: str) -> str:
    if code == "zxx":
        return "non-verbal"
    is_known = code in _languages().values()
    return langcodes.Language.make(language=code).display_name() if is_known else code


@functools.lru_cache(1000)
def country_name(code: str) -> str:
    is_known = code in _countries().values()
    return langcodes.Language.make(territory=code).territory_name() if is_known else code


def writing_direction(tag: str) -> Literal["ltr", "rtl"]:
    """Return the direction of the script in which a language is usually written."""
    script = langcodes.Language.get(tag).maximize().script
    return "rtl" if script in RIGHT_TO_LEFT_SCRIPTS else "ltr"


def read_variety(text: str) -> str:
    """Read a language that may keep its region, as in pt-BR. Return "" if it is not known."""
    if variety := re.fullmatch(r"(\w{2,3})[-_](\w\w)", text):
        language = LANGUAGE.read(variety[1])
        country = COUNTRY.read(variety[2])
        if language and country:
            return f"{language}-{country}"
    return LANGUAGE.read(text) or ""
