"""What is said about a corpus. An empty value is unknown, never "no" or 0."""

from typing import Any

from django.core.validators import (
    MaxValueValidator,
    MinValueValidator,
    RegexValidator,
    URLValidator,
)
from django.db import models

from analysis.corpus.facts import COUNT_LABELS, DESIGN_CHOICES, FactValues, known
from analysis.corpus.protocols.protocol import IDENTITY, IDENTITY_DIGITS


def _choice(name: str, help_text: str, **choices: str) -> "models.CharField[str, str]":
    return models.CharField(name, max_length=30, choices=choices, blank=True, help_text=help_text)


def _yes_or_no(name: str, help_text: str) -> "models.BooleanField[bool | None, bool | None]":
    return models.BooleanField(name, null=True, blank=True, help_text=help_text)


def _count(name: str, help_text: str = "") -> "models.PositiveIntegerField[int | None, int | None]":
    limit = [MaxValueValidator(10**9)]
    return models.PositiveIntegerField(
        name, null=True, blank=True, validators=limit, help_text=help_text
    )


def _list(name: str, help_text: str) -> "models.JSONField":
    return models.JSONField(name, default=list, blank=True, help_text=help_text)


class Facts(models.Model):
    """A field for each fact, with its label, choices and limits."""

    name = models.CharField(max_length=120, help_text="The short name that people cite.")
    full_name = models.CharField(max_length=300, blank=True)
    aliases = _list("other names", "Separate them with semicolons.")
    description = models.TextField(max_length=5000, blank=True)
    year = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1900), MaxValueValidator(2100)],
        help_text="When the corpus or its paper was published.",
    )

    languages = _list("languages", "Names or ISO 639 codes, such as “German, en”.")
    countries = _list("countries", "Where it was recorded: names or ISO 3166 codes.")
    emotions = _list("emotions", "The labels, as English nouns.")
    dimensions = _list("rated dimensions", "Such as valence and arousal.")

    n_speakers = _count(
        COUNT_LABELS["n_speakers"], "In the whole corpus, even if you submit a part of it."
    )
    n_female = _count(COUNT_LABELS["n_female"])
    n_male = _count(COUNT_LABELS["n_male"])
    n_recordings = _count(COUNT_LABELS["n_recordings"])
    hours = models.FloatField(null=True, blank=True, validators=[MinValueValidator(0)])

    elicitation = _choice(
        "elicitation",
        "Were the emotions portrayed, brought about on purpose, or found as they occurred?",
        acted="acted",
        induced="induced",
        natural="natural",
        mixed="mixed",
    )
    induction = _choice(
        "induction procedure",
        "How the speakers were brought to the emotion.",
        label="told the emotion’s name",
        scenario="given a scenario",
        sentence_semantics="the words carry it",
        dyadic_interaction="interaction in pairs",
        mood_induction="mood induction",
        media="taken from film or broadcast",
        in_the_wild="recorded in the wild",
        not_reported="not reported",
    )
    label_source = _choice(
        "label source",
        "Whose word the label is. The models take intended labels, the default for acted speech.",
        **DESIGN_CHOICES["label_source"],
    )
    speaker_type = _choice(
        "speaker type",
        "The speakers’ training. Choose “actors” if it is not known whether they were "
        "professional.",
        professional_actors="professional actors",
        actors="actors",
        lay_speakers="lay speakers",
        mixed="mixed",
    )
    population = _choice(
        "population",
        "The models take healthy adults: adults with no clinical group reported.",
        **DESIGN_CHOICES["population"],
    )
    utterance_type = _choice(
        "utterance type",
        "What one recording holds. The models take sentences.",
        **DESIGN_CHOICES["utterance_type"],
    )
    modality = _choice(
        "modality",
        "What was recorded.",
        **{
            "audio": "audio",
            "audio+video": "audio and video",
            "audio+video+other": "audio, video and more",
        },
    )
    synthetic = _yes_or_no(
        "synthetic speech",
        "Some or all of it comes from text-to-speech or voice conversion. Such a corpus is marked "
        "so, and never enters the models.",
    )
    pseudo_speech = _yes_or_no("pseudo-speech", "The sentences are made of invented words.")
    fully_crossed = _yes_or_no(
        "fully crossed", "Every speaker says every sentence in every emotion."
    )
    intensity_varied = _yes_or_no(
        "intensity varied", "Speakers were asked for more than one strength of an emotion."
    )
    validated = _yes_or_no(
        "validated", "A listener test, or labelling by several raters, is reported."
    )
    repetitions = _count("repetitions", "Takes of the same sentence, emotion and speaker.")
    protocol = models.CharField(
        max_length=IDENTITY_DIGITS,
        blank=True,
        help_text="Only if it was recorded by a protocol: the identity on that protocol’s page, or "
        "“standard”. Its sentences must then be called s1, s2 and so on.",
        validators=[
            RegexValidator(
                rf"^{IDENTITY}\Z",
                f"A protocol’s identity has {IDENTITY_DIGITS} digits and letters from a to f. Copy "
                "it from the protocol’s page.",
            )
        ],
    )
    own_devices = _yes_or_no(
        "speakers’ own devices",
        "Each speaker used their own phone or computer, so a speaker cannot be told from a device.",
    )

    access = _choice(
        "publisher’s terms",
        "How the publisher gives it out. This does not open anything that the Atlas holds.",
        open="open",
        request="on request",
        commercial="for sale",
        unavailable="unavailable",
    )
    licence = models.CharField(
        max_length=100, blank=True, help_text="An SPDX name such as CC-BY-4.0, or “custom”."
    )
    how_to_obtain = models.TextField("how to obtain it", max_length=2000, blank=True)
    url = models.URLField(
        "web page", max_length=500, blank=True, validators=[URLValidator(["http", "https"])]
    )
    doi = models.CharField(
        "paper’s DOI",
        max_length=200,
        blank=True,
        help_text="Or that of the publisher’s own copy. A version that you deposit from here gets "
        "its DOI later, on the corpus’s page.",
        validators=[RegexValidator(r"^10\.\d{4,9}/\S+\Z", "A DOI looks like 10.1234/abcd.")],
    )
    authors = _list(
        "authors",
        "As “Family, Given”, with semicolons between. End with “others” if there are more.",
    )
    laboratory = models.CharField(
        max_length=200,
        blank=True,
        help_text="The group that recorded it, spelled as for its other corpora. Corpora of one "
        "laboratory count once when cultures are compared. Separate several with semicolons.",
    )
    paper_title = models.CharField(max_length=400, blank=True)
    venue = models.CharField(
        max_length=300, blank=True, help_text="The paper’s journal or conference."
    )
    publisher_version = models.CharField(
        "publisher’s version", max_length=50, blank=True, help_text="Such as 1.1, if it has one."
    )
    citation = models.TextField(
        max_length=2000, blank=True, help_text="How you want the corpus to be cited."
    )
    sources = _list("sources", "Where these facts can be checked. Separate them with semicolons.")

    class Meta:
        abstract = True

    def known_facts(self) -> FactValues:
        return known({name: getattr(self, name) for name in FACT_NAMES})


FACT_NAMES = tuple(field.name for field in Facts._meta.fields)
FACT_GROUPS = {
    "Name": ("name", "full_name", "aliases", "year", "description"),
    "Content": ("languages", "countries", "emotions", "dimensions"),
    "Size": ("n_speakers", "n_female", "n_male", "n_recordings", "hours"),
    "Design": FACT_NAMES[FACT_NAMES.index("elicitation") : FACT_NAMES.index("access")],
    "Access and credit": FACT_NAMES[FACT_NAMES.index("access") :],
}


def fact_field(name: str) -> "models.Field[Any, Any]":
    return next(field for field in Facts._meta.fields if field.name == name)
