"""The stored profiles and audits of a release. All are aggregates over a corpus's speakers."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from analysis.base.values import Value
from analysis.base.wording import listed
from analysis.features.measures import MEASURES
from analysis.stats.intervals import Interval

Split = Literal["sex", "intensity", "age"]


class Profile(Interval):
    """How far an emotion moves one measure from a speaker's own neutral, in one corpus.

    It is the mean over the corpus's speakers, with a 95% interval.
    """

    corpus: str
    emotion: str
    measure: str
    speakers: int
    suspect: bool = Field(
        False,
        description="Whether the audit doubts the measure, but lacks the audio to confirm that. "
        "No page uses such a profile.",
    )


class GroupProfile(Profile):
    """The profile of one sex, intensity or age group within a corpus."""

    by: Split
    group: str
    finest: int = Field(
        description="The size of the smallest set of speakers that this split, together with "
        "the splits before it, tells apart from the rest."
    )


class Note(Value):
    """One finding of the audit of a corpus's recordings."""

    kind: str
    message: str
    discredits: list[str] = Field([], description="Measures that have no profile because of it.")
    doubts: list[str] = Field([], description="Measures whose profile is marked as suspect.")

    @property
    def in_full(self) -> str:
        """Return the message, followed by the measures that are left out because of it."""
        nouns = [MEASURES[name].noun for name in self.discredits + self.doubts]
        if not nouns:
            return self.message
        return f"{self.message} For that reason, no figures are given for {listed(nouns)}."

    @property
    def explanation(self) -> str:
        """Return what the technical words of the message mean, if it has any."""
        if self.kind != "peak_normalised":
            return ""
        return (
            "Normalising turns each clip up or down to the same peak, and limiting turns down only "
            "the moments that are louder than a set ceiling."
        )


def ruled_out(notes: Iterable[Note]) -> set[str]:
    """Return the measures that an audit discredits or doubts."""
    return {name for note in notes for name in note.discredits + note.doubts}


class AuditedCorpus(Value):
    """A corpus that was examined for the profiles, with what the audit found."""

    slug: str
    name: str
    version: int | None
    simulated: bool
    elicitation: str
    in_models: bool
    speakers: int
    signal: dict[str, float] | None = Field(
        description="The audit's measurements, summarised over its clips, if we hold the audio."
    )
    audit: list[Note]

    def reason_against(self, measure: str) -> Note | None:
        """Return the first note that discredits or doubts the measure, if there is one."""
        return next((n for n in self.audit if measure in n.discredits + n.doubts), None)


class Atlas(Value):
    """The audits and the emotions' profiles of all corpora in a release."""

    corpora: list[AuditedCorpus]
    profiles: list[Profile]
    group_profiles: list[GroupProfile]
    # Earlier releases counted peaks of loudness over the whole clip, with its silence.
    tempo_is_of_speech: bool = False

    def trusts(self, profile: Profile) -> bool:
        """Return whether a page or a report may use one of its profiles."""
        return not profile.suspect and (profile.measure != "tempo" or self.tempo_is_of_speech)

    @property
    def trusted(self) -> list[Profile]:
        return list(filter(self.trusts, self.profiles))
