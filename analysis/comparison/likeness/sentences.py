"""The sentences of the verdicts. They say what was measured, and not who is wrong."""

from collections.abc import Sequence

from analysis.base.wording import counted, figure, listed
from analysis.comparison.likeness.judging import Judgement, is_exaggerated_cue
from analysis.comparison.likeness.results import LabelLikeness, Resemblance, SpeakerSwap, Variety
from analysis.comparison.likeness.variety import MORE_ALIKE
from analysis.comparison.results import PlacedProfile
from analysis.features.measures import MEASURES
from analysis.stats.intervals import span

WEAK = 0.6  # between these two strengths, differences are about as strong as usual
STRONG = 1.5
RARE = 5  # percent of human speakers
VARIETY = {  # by the answer to whether the voices vary as people do
    "No, too uniform": "are more alike than people are",
    "Perhaps too uniform": "may be more alike than people are, though that is not clear",
    "Yes": "are not unusually uniform",
}
HOW_LABELS_ARE_JUDGED = (
    "Each label is judged on all measures together, so a single measure can go against its "
    "verdict. A label is compared with neutral, or with the other labels if that gives a clearer "
    "verdict."
)
CUES = ("pitch", "level")  # those that every label's sentence gives


def of_whole(judgement: Judgement, caveats: list[str]) -> str:
    """Answer whether the emotions sound as in other corpora, and say what that rests on."""
    found = judgement.whole
    measures = listed([MEASURES[name].title.lower() for name in found.measures], "or")
    openings = {
        "alike": "Yes, its emotions sound as they do in other corpora: they differ in the usual "
        f"directions, {_how_strongly(found)}.",
        "flat": f"No, its emotions are flat: the labels make hardly any difference to {measures}.",
        "cannot_tell": "It cannot be told whether its emotions sound as they do in other corpora, "
        "because the evidence is too uncertain. More speakers or clips would help.",
        "swapped": "No, some labels sound swapped: "
        + "; ".join(f"{first} and {second}" for first, second in judgement.swaps)
        + " fit other corpora much better the other way round.",
        "exaggerated": "No, its emotions are exaggerated: they differ in the usual directions, but "
        "more than in nearly all human speakers.",
        "other_direction": "No, its emotions sound unlike those of other corpora: the labels "
        "differ from each other, but not in the usual directions.",
    }
    sentences = [openings[found.cause or found.verdict], *caveats, _strength(found)]
    if found.cause == "exaggerated":
        sentences.append(_exaggerated_cues(judgement.profiles))
    return " ".join(filter(None, [*sentences, _basis(found, found.intervals_over == "clips")]))


def _how_strongly(found: Resemblance) -> str:
    assert found.strength is not None
    percentile = found.percentile
    if percentile is not None and percentile < RARE:
        return "but by less than in nearly all speakers"
    if found.strength < WEAK:
        return "but by less than usual"
    return "and by more than usual" if found.strength > STRONG else "and by an ordinary amount"


def _strength(found: Resemblance) -> str:
    assert found.strength_interval
    sentence = (
        "The strength of the differences between emotions is "
        f"{figure(found.strength_interval.mean, '.2f')} (95% interval "
        f"{span(found.strength_interval, '.2f')}), where 1 is the usual strength and 0 is no "
        "difference."
    )
    if found.percentile is None:
        return sentence
    share = percentage(found.percentile)
    return f"{sentence} Of the human speakers in other corpora, {share} have a lower strength."


def percentage(percentile: float) -> str:
    """Write a percentile. Those at the ends rest on too few speakers for an exact figure."""
    if percentile < 1:
        return "under 1%"
    return "over 99%" if percentile > 99 else f"{percentile:.0f}%"


def _exaggerated_cues(profiles: Sequence[PlacedProfile]) -> str:
    beyond = {row.measure for row in profiles if is_exaggerated_cue(row)}
    titles = [measure.title.lower() for name, measure in MEASURES.items() if name in beyond]
    return f"Some shifts in {listed(titles)} exceed those of 99% of speakers." if titles else ""


def _basis(found: Resemblance, is_over_clips: bool) -> str:
    recordings = counted(found.recordings, "recording")
    if not found.speakers:
        return (
            f"This rests on {recordings}. Their speakers are not known, so they were taken as one "
            "voice for each sex; if different people spoke different emotions, it does not hold."
        )
    basis = f"This rests on {recordings} of {counted(found.speakers, 'speaker')}."
    if not is_over_clips:
        return basis
    these = "this voice" if found.speakers == 1 else "these voices"
    return (
        f"{basis} The intervals come from the variation between clips, so they hold for {these} "
        "alone."
    )


def of_label(found: LabelLikeness, judgement: Judgement) -> str:
    """Say how one label differs from the rest, what it sounds like, and by how much."""
    label = found.emotion
    sentences = [f"{label.capitalize()} {_finding(found, judgement)}."]
    if found.verdict == "alike" and found.sounds_like != label:
        sentences.append(
            f"It lies nearest to other corpora’s {found.sounds_like}, which alone is no sign of "
            "a wrong label."
        )
    elif found.sounds_like:
        sentences.append(f"It sounds most like {found.sounds_like} in other corpora.")
    own = [row for row in judgement.profiles if row.emotion == label and not row.suspect]
    if cues := [row for row in own if row.measure in CUES or is_exaggerated_cue(row)]:
        against = cues[0].against or "the average of the other labels"
        sentences.append(f"Compared with {against}, the voice is {listed(list(map(_cue, cues)))}.")
    contrary = [MEASURES[row.measure].noun for row in cues if row.mean * (row.usual or 0) < 0]
    if contrary and found.verdict == "alike":
        sentences.append(f"So the verdict rests on measures other than {listed(contrary)}.")
    return " ".join(sentences)


def _finding(found: LabelLikeness, judgement: Judgement) -> str:
    label = found.emotion
    if label not in judgement.pairing.emotions:
        return "gets no verdict, because too few other corpora show how it usually sounds"
    if found.cause == "swapped":
        return f"would fit much better if it changed places with {judgement.partners[label]}"
    rest = found.against or "the other labels"
    if found.cause == "exaggerated" and label == judgement.pairing.usual.pivot:
        return "lies further from the emotions than in nearly all human speakers"
    if found.cause == "exaggerated":
        return f"is exaggerated: it differs from {rest} more than in nearly all human speakers"
    if found.verdict == "alike":
        return f"differs from {rest} in the usual direction, {_how_strongly(found)}"
    if found.verdict == "unlike":
        return f"differs from {rest}, but not in the usual direction"
    if found.verdict == "flat":
        return f"hardly differs from {rest}"
    if not found.against and judgement.is_usually_average(label):
        return "gets no verdict, because it usually lies near the average of these emotions"
    return f"gets no verdict, because its difference from {rest} is too uncertain"


def _cue(row: PlacedProfile) -> str:
    """Write a shift as in "7.1 semitones higher (usually 6.5 higher)"."""
    measure = MEASURES[row.measure]

    def shift(value: float, *unit: str) -> str:
        size = format(abs(value), measure.layout)
        return " ".join([size, *unit, measure.way(value)]) if float(size) else ""

    own = shift(row.mean, measure.unit) or f"the same in {measure.title.lower()}"
    return own if row.usual is None else f"{own} (usually {shift(row.usual) or 'the same'})"


def varies_as_people(found: Variety) -> str:
    """Answer in a few words whether the voices vary as much as people do."""
    if found.more_alike_than_people:
        return "No, too uniform"
    return "Perhaps too uniform" if found.ratio.mean < MORE_ALIKE else "Yes"


def of_variety(found: Variety) -> str:
    """Say how much the voices differ from each other, beside how much people do."""
    finding = VARIETY[varies_as_people(found)]
    return (
        f"In how they express the emotions, its {found.voices:,} voices {finding}: they differ "
        f"{found.ratio.mean:.2f} times as much as speakers within a corpus usually do (95% "
        f"interval {span(found.ratio, '.2f')})."
    )


def of_caveats(swaps: Sequence[SpeakerSwap], variety: Variety | None) -> list[str]:
    """Return what must stand in the answer itself, so that a yes does not hide it."""
    said = []
    if count := len({swap.speaker for swap in swaps}):
        said.append(f"Some labels of {counted(count, 'speaker')} seem to be swapped.")
    if variety and variety.more_alike_than_people:
        said.append("Its voices vary less than people do.")
    return said


def of_speaker_swap(swap: SpeakerSwap) -> str:
    first, second = swap.labels
    return (
        f"For speaker {swap.speaker}, {first} and {second} fit much better the other way round. "
        f"Listen to some of those {swap.recordings:,} recordings."
    )
