"""The listeners' figures in plain words, for the report, the site and the commands.

Each function takes the figures that its reader may see, and says nothing of the others.
"""

from analysis.base.wording import counted, figure, listed, spelled
from analysis.corpus.scales import NONE_OF_THESE
from analysis.features.measures import MEASURES
from analysis.listeners.figures import (
    Cue,
    Lens,
    ListenerFigures,
    Needed,
    ScaleReliability,
    Split,
    Topic,
    Unit,
)
from analysis.stats.intervals import estimated

USUAL_RELIABILITY = 0.8
MOST_NAMED = 4  # groups in one sentence
FEW_LISTENERS = 10  # with fewer, the reader is told why the intervals are wide


def headline(figures: ListenerFigures) -> str:
    """Say whether listeners hear what was meant, or why there are no hit rates."""
    if (overall := figures.overall) is None:
        return " ".join(_missing(figures, "hit_rates"))
    rate = (
        f"the mean hit rate is {estimated(overall.hit_rate, '.0%')}, where guessing gives "
        f"{overall.chance:.0%}"
    )
    if overall.above_chance is None:
        return f"It cannot be tested whether listeners hear the intended emotion: {rate}."
    if not overall.above_chance:
        return f"There is no clear sign that listeners hear the intended emotion: {rate}."
    return f"Listeners hear the intended emotion more often than by chance: {rate}."


def summary(figures: ListenerFigures) -> list[str]:
    """Return all that is said of the figures, each thing once."""
    parts = (of_hit_rates, of_agreement, of_lens, of_in_group, of_intervals)
    return [headline(figures), *(said for part in parts for said in part(figures))]


def of_hit_rates(figures: ListenerFigures) -> list[str]:
    """Say which emotions are heard best and worst, and what they are taken for."""
    said = []
    if figures.labels_follow_votes:
        said.append(
            "No recording has more votes for another answer than for its label. If the labels "
            "were made from these votes, or the recordings chosen by them, then new listeners "
            "would do worse."
        )
    ranked = sorted(figures.by_emotion, key=lambda row: row.unbiased_hit_rate.mean)
    if len(ranked) > 1 and figures.overall and figures.overall.above_chance:
        worst, *_, best = ranked
        if best.unbiased_hit_rate.mean > worst.unbiased_hit_rate.mean:
            said.append(
                "The unbiased hit rate, which corrects for how often each answer is given, runs "
                f"from {worst.unbiased_hit_rate.mean:.2f} for {worst.emotion} to "
                f"{best.unbiased_hit_rate.mean:.2f} for {best.emotion}."
            )
        if unclear := [row.emotion for row in figures.by_emotion if row.above_chance is False]:
            said.append(f"Recognition is not clearly above chance for {listed(unclear)}.")
        said += _confusions(figures)
    said += map(_of_split, figures.splits)
    if NONE_OF_THESE in figures.answers:
        said.append(f"The answer “{NONE_OF_THESE}” counts as a miss, and not towards chance.")
    if never := [row.emotion for row in figures.confusion if row.emotion not in figures.answers]:
        said.append(
            f"No listener ever answered {listed(never, 'or')}. That is taken to mean that it was "
            "not offered, so those recordings are left out of the hit rates."
        )
    return said


def of_agreement(figures: ListenerFigures) -> list[str]:
    """Say how far listeners agree on the emotion and on each scale, and how many a clip needs."""
    said = []
    if figures.fleiss_kappa and figures.alpha and figures.per_clip:
        said.append(
            f"On the emotion, Fleiss’s kappa is {estimated(figures.fleiss_kappa, '.2f')} and "
            f"Krippendorff’s alpha {estimated(figures.alpha, '.2f')}, where 0 is chance and 1 is "
            f"full agreement. A recording has {figures.per_clip:.3g} votes on average. "
            + _needed(figures.listeners_needed, "a recording’s shares of the votes")
        )
    said += map(_of_scale, figures.scales)
    return said + _missing(figures, "agreement") + _missing(figures, "scales")


def of_lens(figures: ListenerFigures) -> list[str]:
    """Say where listeners part from speakers, and then for each emotion which cues each uses."""
    if not figures.lens:
        return _missing(figures, "lens")
    parted = [lens.emotion for lens in figures.lens if any(cue.parts for cue in lens.cues)]
    if parted:
        opening = (
            f"For {listed(parted)}, listeners and speakers differ in how much they use some "
            "acoustic cues."
        )
    elif any(cue.heard.direction for lens in figures.lens for cue in lens.cues):
        opening = "Listeners and speakers do not clearly differ in how they weigh any cue."
    else:
        opening = "No cue clearly goes with what listeners hear."
    cues = [MEASURES[cue.measure].noun for cue in figures.lens[0].cues]
    basis = (
        f"The cues tested are {listed(cues)}. Each emotion is compared with the speaker’s other "
        "recordings in this corpus, and not only with the neutral ones. "
        "Because many cues are tested, a cue is named only if the evidence is "
        "stronger than a single 95% interval, and if it adds to what the other cues tell."
    )
    return [f"{opening} {basis}", *map(of_one_lens, figures.lens)]


def of_one_lens(lens: Lens) -> str:
    """Say which cues speakers use and listeners rely on, the weightiest first."""
    by_meant = sorted(lens.cues, key=lambda cue: -abs(cue.meant.weight.mean))
    by_heard = sorted(lens.cues, key=lambda cue: -abs(cue.heard.weight.mean))
    meant = [_way(cue, cue.meant.direction) for cue in by_meant if cue.meant.direction]
    heard = [_way(cue, cue.heard.direction) for cue in by_heard if cue.heard.direction]
    speakers = f"speakers make the voice {listed(meant)}" if meant else "speakers use no clear cue"
    listeners = "Listeners rely on no clear cue."
    if heard and set(heard) == set(meant):
        listeners = "Listeners rely on the same cues."
    elif heard:
        listeners = f"Listeners hear it in a voice that is {listed(heard)}."
    return " ".join([f"For {lens.emotion}, {speakers}.", listeners, *_partings(lens)])


def of_in_group(figures: ListenerFigures) -> list[str]:
    """Say whether listeners do better with their own culture, or what a test of that lacks."""
    if (found := figures.in_group) is None:
        return _missing(figures, "in_group")
    size = (
        f"With cultures defined by {found.by}, the hit rate within a culture minus the hit rate "
        f"across cultures is {estimated(found.advantage, '+.1%').replace('%', '')} points."
    )
    verdicts = {
        "advantage": "Listeners recognise the speakers of their own culture better.",
        "reversed": "Listeners recognise the speakers of their own culture worse.",
        "not_found": "There is no clear in-group advantage.",
        "depends_on_scale": "It is unclear whether there is an in-group advantage.",
    }
    said = [verdicts[found.verdict], size]
    if found.verdict == "depends_on_scale":
        said.append(
            "The same result could arise if one culture had both better listeners and clearer "
            "speakers."
        )
    elif found.verdict != "not_found":
        said.append("Neither better listeners nor clearer speakers in one culture explain that.")
    return [" ".join(said)]


def of_intervals(figures: ListenerFigures) -> list[str]:
    """Say what the intervals allow for, and what they do not."""
    designs = (
        [(figures.over, figures.named, figures.listeners, "the votes")] if figures.over else []
    )
    designs += [(row.over, row.named, row.listeners, row.scale) for row in figures.scales]
    subjects: dict[str, list[str]] = {}
    for over, named, listeners, subject in designs:
        subjects.setdefault(_allowance(over, named, listeners), []).append(subject)
    if len(subjects) == 1:
        return [f"The 95% intervals {allowance}" for allowance in subjects]
    return [f"The 95% intervals of {listed(of)} {allowance}" for allowance, of in subjects.items()]


def _missing(figures: ListenerFigures, topic: Topic) -> list[str]:
    return [figures.missing[topic]] if topic in figures.missing else []


def _allowance(over: list[Unit], named: bool, listeners: int) -> str:
    said = [f"allow for the sampling of {listed(over)}."]
    if "recordings" in over:
        said.append("Too few speakers are known to say what other speakers would give.")
    if not named:
        said.append(
            "The listeners are not named, so another group of listeners could differ by more "
            "than the intervals suggest."
        )
    elif "listeners" not in over:
        said.append(f"They hold for this {'pair of listeners' if listeners > 1 else 'listener'}.")
    elif listeners < FEW_LISTENERS:
        said.append(f"They are wide where the {spelled(listeners)} listeners differ.")
    return " ".join(said)


def _confusions(figures: ListenerFigures) -> list[str]:
    """Name the emotions that get another answer more often than their own."""
    taken: dict[str, list[str]] = {}
    for row in figures.confusion:
        shares = {name: share.mean for name, share in zip(figures.answers, row.shares, strict=True)}
        most = max(shares, key=lambda name: shares[name])
        if shares[most] > shares.get(row.emotion, 1):
            taken.setdefault(most, []).append(row.emotion)
    return [
        f"For recordings of {listed(meant)}, the most frequent answer is “{answer}”."
        for answer, meant in taken.items()
    ]


def _of_split(split: Split) -> str:
    noun = {"sex": " speakers", "intensity": " intensity", "group": ""}[split.by]
    ranked = sorted(split.groups, key=lambda row: row.hit_rate.mean)
    named = split.groups if len(ranked) <= MOST_NAMED else [ranked[0], ranked[-1]]
    rates = [f"{estimated(row.hit_rate, '.0%')} for {row.group}{noun}" for row in named]
    said = f"The hit rate is {listed(rates)}."
    if len(named) < len(ranked):
        said = f"The hit rate runs from {listed(rates, 'to')}."
    if len({tuple(row.emotion for row in group.by_emotion) for group in split.groups}) > 1:
        said += " These groups do not have the same emotions."
    return said


def _of_scale(row: ScaleReliability) -> str:
    return (
        f"On {row.scale.replace('_', ' ')}, one listener’s rating has a reliability, or "
        f"ICC({row.form},1), of {estimated(row.icc_single, '.2f')}, and the mean of "
        f"{figure(row.per_clip, '.3g')} has an ICC({row.form},k) of "
        f"{estimated(row.icc_mean, '.2f')}, over {counted(row.recordings, 'recording')}. "
        + _needed(row.listeners_needed, "that mean")
    )


def _needed(counts: list[Needed], of: str) -> str:
    needed = next(row for row in counts if row.reliability == USUAL_RELIABILITY)
    if needed.mean is None:
        return f"At this agreement, no number of listeners would make {of} reliable."
    return (
        f"For {of} to have a reliability of {needed.reliability}, each recording needs "
        f"{counted(needed.mean, 'listener')} (95% interval: {needed_span(needed)})."
    )


def needed_span(needed: Needed) -> str:
    """Write the interval of a number of listeners, which may have no upper end."""
    if needed.low is None:
        return "no interval"
    return f"{needed.low:,} to {needed.high:,}" if needed.high else f"{needed.low:,} or more"


def _way(cue: Cue, sign: int) -> str:
    return MEASURES[cue.measure].way(sign)


def _partings(lens: Lens) -> list[str]:
    """Name the cues that listeners take the other way round, make more of, and make less of."""
    opposite = []
    more = []
    less = []
    for cue in (cue for cue in lens.cues if cue.parts):
        if cue.heard.direction == -cue.meant.direction:
            opposite.append(MEASURES[cue.measure].noun)
        elif cue.parts == cue.heard.direction:
            more.append(_way(cue, cue.parts))
        else:
            less.append(_way(cue, -cue.parts))
    forms = {
        "For {}, what listeners go by is the opposite of what speakers do.": opposite,
        "A voice that is {} matters more to listeners than to speakers.": more,
        "A voice that is {} matters less to listeners than to speakers.": less,
    }
    return [form.format(listed(words)) for form, words in forms.items() if words]
