"""The panels that split one emotion's shift by sex, intensity, age and elicitation."""

from collections import Counter
from statistics import fmean
from typing import Any

from analysis.base.wording import figure, listed, spelled
from analysis.corpus.selection import UNKNOWN
from analysis.features.measures import MEASURES
from analysis.findings.emotions.profiles import AGES
from analysis.findings.emotions.results import GroupProfile, Profile
from analysis.findings.terms.answering import INTENSITIES
from analysis.stats.intervals import estimated, of_mean
from registry.catalog.display import fact_text
from registry.pages.findings.charts import estimates
from registry.pages.findings.profiled import Profiled

SPLITS = {"sex": "By sex", "intensity": "By intensity", "age": "By age"}
RISING = (*INTENSITIES, *AGES)
FEWEST_TO_POOL = 3  # corpora
OVER_SPEAKERS = "Each line is the 95% interval over the speakers of one corpus."
INTENSITY = (
    "Intensity is how strongly the speaker was asked to express the emotion. Each corpus sets its "
    "own steps, so “high” need not be equally strong in two corpora."
)


def panels(profiled: Profiled, rows: list[Profile]) -> list[dict[str, Any]]:
    """Return the panels for the corpora's profiles of one emotion and measure."""
    return [*(_split(profiled, by, rows[0]) for by in SPLITS), _by_elicitation(profiled, rows)]


def _split(profiled: Profiled, by: str, first: Profile) -> dict[str, Any]:
    """Use only corpora with several groups, so that no corpus passes for a group."""
    measure = MEASURES[first.measure]
    wanted = (by, first.emotion, first.measure)
    rows = [
        row
        for row in filter(profiled.atlas.trusts, profiled.atlas.group_profiles)
        if (row.by, row.emotion, row.measure) == wanted and row.group != UNKNOWN
    ]
    counts = Counter(row.corpus for row in rows)
    if not (rows := [row for row in rows if counts[row.corpus] > 1]):
        return {
            "title": SPLITS[by],
            "text": (f"No corpus has figures for two groups that differ in {by}."),
        }
    points = [dict(row) | {"label": profiled.label(row.corpus)} for row in rows]
    title = f"{measure.title} of {first.emotion}, by corpus and {by}"
    chart = estimates.forest(points, title, measure.unit, OVER_SPEAKERS)
    text = _contrast(profiled, rows)
    if by == "intensity":
        text = f"{INTENSITY} {text}"
    return {"title": SPLITS[by], "text": text, "chart": chart}


def _contrast(profiled: Profiled, rows: list[GroupProfile]) -> str:
    """Say how far the two commonest groups differ, over the corpora that have both."""
    commonest = sorted(group for group, _ in Counter(r.group for r in rows).most_common(2))
    first, second = sorted(commonest, key=lambda name: RISING.index(name) if name in RISING else 0)
    gaps = {
        profiled.names[corpus]: of_second - of_first
        for corpus, (of_first, of_second) in _paired(rows, first, second).items()
    }
    if not gaps:
        return "No two groups are in the same corpus."
    measure = MEASURES[rows[0].measure]
    gap = of_mean(list(gaps.values()))
    opening = f"The change for “{second}” minus the change for “{first}” is"
    if len(gaps) < FEWEST_TO_POOL:
        each = [
            f"{figure(one, '+' + measure.layout)} {measure.unit} in {name}"
            for name, one in gaps.items()
        ]
        return (
            f"{opening} {listed(each)}. No other corpus has both groups, so no average over "
            "corpora is given."
        )
    ending = ", which is no clear difference."
    if gap.excludes_zero:
        rises = sum(row.mean for row in rows) > 0
        group = second if (gap.mean > 0) == rises else first
        verb = measure.raises if rises else measure.lowers
        ending = f". So this emotion {verb} {measure.noun} more for “{group}”."
    return (
        f"{opening} {estimated(gap, '+' + measure.layout)} {measure.unit} over "
        f"{spelled(len(gaps))} corpora{ending}"
    )


def _by_elicitation(profiled: Profiled, rows: list[Profile]) -> dict[str, Any]:
    """Return the panel that sets acted against spontaneous corpora."""
    points = [
        dict(row) | {"label": profiled.label(row.corpus), "group": fact_text("elicitation", kind)}
        for row in rows
        if (kind := profiled.corpora[row.corpus].elicitation) not in {"", "mixed"}
    ]
    kinds = sorted({point["group"] for point in points})
    title = "Acted against spontaneous"
    if len(kinds) < 2:
        state = f"All whose kind is known are {kinds[0]}" if kinds else "No kind is known"
        needed = "This comparison needs corpora of two kinds, such as acted and spontaneous."
        return {"title": title, "text": f"{needed} {state}."}
    measure = MEASURES[rows[0].measure]
    description = f"{measure.title} of {rows[0].emotion}, by corpus and elicitation"
    return {
        "title": title,
        "text": f"The corpora are {listed(kinds)}. A difference between them could also come from "
        "anything else that sets them apart.",
        "chart": estimates.forest(points, description, measure.unit, OVER_SPEAKERS),
    }


def gap_between_sexes(profiled: Profiled) -> str:
    """Say how far men and women differ in pitch, for the emotion with the largest clear gap."""
    changes = {emotion: _pitch_by_sex(profiled, emotion) for emotion in profiled.emotions}
    gaps = {
        emotion: of_mean([men - women for men, women in corpora])
        for emotion, corpora in changes.items()
        if len(corpora) >= FEWEST_TO_POOL
    }
    clear = [emotion for emotion, gap in gaps.items() if gap.excludes_zero]
    if not clear:
        return ""
    emotion = max(clear, key=lambda name: abs(gaps[name].mean))
    men, women = (figure(fmean(sex), "+.1f") for sex in zip(*changes[emotion], strict=True))
    return (
        f"For example, {emotion} changes pitch by {men} semitones in men and by {women} in women, "
        f"on average over {spelled(len(changes[emotion]))} corpora. That gap of "
        f"{estimated(gaps[emotion], '+.1f')} semitones is the largest clear one in pitch."
    )


def _pitch_by_sex(profiled: Profiled, emotion: str) -> list[tuple[float, float]]:
    """Return the men's and the women's change in pitch, for each corpus that has both."""
    rows = [
        row
        for row in filter(profiled.atlas.trusts, profiled.atlas.group_profiles)
        if (row.by, row.emotion, row.measure) == ("sex", emotion, "pitch")
    ]
    return list(_paired(rows, "male", "female").values())


def _paired(rows: list[GroupProfile], first: str, second: str) -> dict[str, tuple[float, float]]:
    """Return the two groups' changes, for each corpus that has both."""
    means = {(row.corpus, row.group): row.mean for row in rows}
    return {
        corpus: (mean, means[corpus, second])
        for (corpus, group), mean in means.items()
        if group == first and (corpus, second) in means
    }
