"""Pick a set of stimuli: the one path that the page, the command and Python take."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from analysis.base.wording import counted, listed
from analysis.corpus import flags
from analysis.listeners.stimuli import candidates, shortage
from analysis.listeners.stimuli.choosing import Choice, choose
from analysis.listeners.stimuli.demands import SPEECH_DURATION, Demands
from analysis.listeners.stimuli.file_names import file_names
from analysis.listeners.stimuli.supply import Supply

LEVELLING = (
    "Levelling gives all clips the same level, which removes a cue of emotion: anger is usually "
    "louder than sadness. Listeners’ norms were not collected with these levelled clips."
)


@dataclass(frozen=True)
class StimulusSet:
    """The chosen clips, with their labels, norms and measures, and what the user should know."""

    demands: Demands
    supplies: Sequence[Supply]
    clips: pd.DataFrame  # in the order of their files, whose names are in `file`
    spreads: pd.Series  # the standard deviation of each matched measure among the usable clips
    notes: list[str]

    @property
    def used(self) -> list[Supply]:
        """The corpora that gave a clip."""
        return [supply for supply in self.supplies if supply.name in set(self.clips.corpus)]


def pick(
    supplies: Sequence[Supply],
    demands: Demands,
    choosing: Callable[[pd.DataFrame, Demands], Choice] = choose,
) -> StimulusSet:
    """Return the set, or raise `UnmetDemandError`. The site passes a `choose` that it can stop."""
    clips = candidates.gather(supplies, demands)
    shortage.require_enough(clips, demands)  # before anything is measured
    usable = candidates.measured(candidates.usable(clips, demands), supplies, demands.match)
    lacks_measure = usable[list(demands.match)].isna().any(axis=1)
    clips["lacks_measure"] = lacks_measure.reindex(clips.index, fill_value=False)
    shortage.require_enough(clips, demands)
    usable = usable[~lacks_measure]
    # A clip that was turned down under other demands may not be usable under these.
    gone = _names(supplies) - {*usable.key, *usable.source}
    replaced = tuple(name for name in demands.replace if name not in gone)
    choice = choosing(usable, demands.changed(replace=replaced))
    chosen = candidates.measured(
        usable.loc[choice.chosen], supplies, [SPEECH_DURATION, "speech_onset"]
    )
    chosen = candidates.screened(chosen, supplies)
    chosen = chosen.assign(file=file_names(chosen)).reset_index(drop=True)
    origin = f"Chosen from {counted(len(usable), 'usable clip')}."
    notes = [
        f"{origin} {shortage.left_out(candidates.faults(clips, demands))}".strip(),
        *_on_voice(chosen),
        *_on_recognition(chosen),
        *_on_balance(chosen, supplies, demands),
        *choice.notes,
        *([LEVELLING] if demands.level else []),
    ]
    return StimulusSet(demands, supplies, chosen, usable[list(demands.match)].std(), notes)


def _names(supplies: Sequence[Supply]) -> set[str]:
    """Return the source of every clip, with and without its corpus."""
    return {
        name
        for supply in supplies
        for file in supply.corpus.rows.file
        for name in (file, f"{supply.name}/{file}")
    }


def _on_voice(chosen: pd.DataFrame) -> Iterator[str]:
    if doubtful := list(chosen.source[~flags.is_sound(chosen)]):
        yield (
            f"No voice could be measured in {listed(doubtful)}. That may be a whisper or only "
            "noise, so listen before you use the set."
        )


def _on_recognition(chosen: pd.DataFrame) -> Iterator[str]:
    if unrated := sorted(set(chosen.corpus[~chosen.has_votes])):
        yield (
            f"There are no listeners’ votes for {listed(unrated)}, so it is not known how well "
            "those clips are recognised. Listen to them."
        )
    if chosen.hit_rate.notna().any():
        if unheard := int(chosen.hit_rate.isna().sum()):
            yield (
                f"There is no hit rate for {unheard} of the {len(chosen)} clips. The hit rates in "
                "the table are means over the other clips."
            )
        yield (
            "The clips were chosen for their hit rates, which rest on a median of "
            f"{counted(chosen.votes[chosen.votes > 0].median(), 'vote')}. Expect new listeners to "
            "do less well."
        )


def _on_balance(
    chosen: pd.DataFrame, supplies: Sequence[Supply], demands: Demands
) -> Iterator[str]:
    if demands.sex == "balanced" and demands.per_emotion % 2:
        women = (chosen.sex == "female").sum() // len(demands.emotions)
        yield (
            f"{demands.per_emotion} is odd, so every emotion has {counted(women, 'clip')} by women "
            f"and {demands.per_emotion - women} by men."
        )
    for column, noun in (("family", "corpus"), ("language", "language")):
        if _is_uneven(chosen, column):
            yield (
                f"The emotions do not have the same number of clips from each {noun}, so listeners "
                f"could tell them apart by their {noun}."
            )
            break
    for column in ("sentence", "intensity"):
        if _is_uneven(chosen, column):
            yield (
                f"The emotions do not have the same number of clips of each {column}. If that "
                f"matters, ask for a single {column}."
            )
    if unused := [supply.name for supply in supplies if supply.name not in set(chosen.corpus)]:
        yield f"No clip is from {listed(unused)}."
    for supply in supplies:
        if supply.corpus.identity.simulated:
            yield f"The data of {supply.name} is simulated."
        if supply.corpus.identity.synthetic:
            yield f"The speech of {supply.name} is synthetic."


def _is_uneven(chosen: pd.DataFrame, column: str) -> bool:
    """Return whether some value of the column is more frequent in one emotion than in another."""
    return bool((pd.crosstab(chosen.emotion, chosen[column]).nunique() > 1).any())
