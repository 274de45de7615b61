"""The pages on how each emotion sounds, against the speaker's own neutral voice."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest

from analysis.features.measures import MEASURES
from analysis.findings.emotions import size_sentences
from analysis.findings.emotions.sizes import Component, Sizes
from registry.analyses.visible import VisibleRelease
from registry.pages.charts import Records, Spec
from registry.pages.findings import groups, listening
from registry.pages.findings.charts import estimates
from registry.pages.findings.profiled import Profiled

LEADING = ("pitch", "level", "alpha_ratio")
MEAN = "Mean"
NEW_SPEAKER = "90% of new speakers"


def summary(release: VisibleRelease, measures: tuple[str, ...] = LEADING) -> dict[str, Any]:
    """Return a card for each emotion, and charts that set the emotions side by side.

    There is a chart for each of `measures`, and for any other measure that a card leads with.
    """
    if not (sizes := release.sizes) or not sizes.components:
        return {}
    pivot = release.specification.pivot
    by_emotion = filter(None, map(sizes.of_emotion, release.specification.emotions))
    charted = {*measures, *(_main_change(own).measure for own in by_emotion)}
    return {
        "sizes": sizes,
        "with_one_emotion": _speakers_with_one_emotion(release, sizes),
        "cards": [
            (
                emotion,
                size_sentences.of_component(sizes, _main_change(own)),
                size_sentences.portrait(sizes, emotion, pivot),
            )
            for emotion in release.specification.emotions
            if (own := sizes.of_emotion(emotion))
        ],
        "first_finding": _first_finding(sizes, release.specification.emotions),
        "comparisons": [
            (MEASURES[name], _by_emotion(sizes, components, pivot))
            for name in MEASURES
            if name in charted
            if (components := [one for one in sizes.components if one.measure == name])
        ],
        "unfitted": {MEASURES[name].title: cause for name, cause in sizes.unfitted.items()},
    }


def _speakers_with_one_emotion(release: VisibleRelease, sizes: Sizes) -> int:
    """Count the pool's speakers that the sizes lack, if having one emotion is the only reason."""
    several = release.results.own_baseline  # it keeps the speakers who have several emotions
    is_of_pool = set(sizes.names) == {corpus.slug for corpus in release.pool.corpora}
    if not (several and is_of_pool and several.speakers == sizes.speakers):
        return 0
    return release.pool.speakers - sizes.speakers


def _first_finding(sizes: Sizes, emotions: Sequence[str]) -> dict[str, str]:
    """Return the first emotion that has sizes, and its main change in a sentence or two."""
    for emotion in emotions:
        if own := sizes.of_emotion(emotion):
            main = _main_change(own)
            sentences = (size_sentences.of_shift(main), size_sentences.of_unusual(sizes, main))
            return {"emotion": emotion, "text": " ".join(filter(None, sentences))}
    return {}


def _main_change(components: dict[str, Component]) -> Component:
    """Return the first measure that the emotion clearly changes, which is mostly pitch."""
    clear = [one for one in components.values() if one.shift.excludes_zero]
    return [*clear, *components.values()][0]


def _by_emotion(sizes: Sizes, components: list[Component], pivot: str) -> Spec:
    measure = MEASURES[components[0].measure]
    rows: Records = []
    for one in components:
        place = {"label": one.emotion, "emotion": one.emotion}
        rows.append(dict(one.shift) | place | {"group": MEAN})
        if one.new_speaker:
            rows.append(dict(one.new_speaker) | place | {"group": NEW_SPEAKER})
    note = " ".join(
        [
            "A mean has its 95% credible interval.",
            *(
                f"{one.emotion.capitalize()} leaves out {sizes.names[aside.corpus]}."
                for one in components
                for aside in sizes.set_aside(one)
            ),
        ]
    )
    title = f"{measure.title} against {pivot}, by emotion"
    return estimates.forest(rows, title, measure.unit, note, interval="interval or range")


def context(release: VisibleRelease, request: HttpRequest) -> dict[str, Any]:
    profiled = Profiled.of(release)
    return {
        "summary": summary(release, tuple(MEASURES)),
        "emotions": profiled.emotions if profiled else [],
    }


def of_emotion(release: VisibleRelease, request: HttpRequest, emotion: str) -> dict[str, Any]:
    """Return the context of one emotion's page."""
    profiled = Profiled.of(release)
    sizes = release.sizes
    pivot = release.specification.pivot
    components = sizes.of_emotion(emotion) if sizes else {}
    by_measure = profiled.of_emotion(emotion) if profiled else {}
    if not profiled or not (by_measure or components):
        return {"emotion": emotion, "emotions": profiled.emotions if profiled else []}
    slugs = list(dict.fromkeys(row.corpus for rows in by_measure.values() for row in rows))
    asked = request.GET.get("measure", "")
    chosen = asked if asked in by_measure else next(iter(by_measure), "")
    cells = [cell for cell in sizes.cells if cell.emotion == emotion] if sizes else []
    return {
        "emotion": emotion,
        "emotions": profiled.emotions,
        "portrait": sizes and components and size_sentences.portrait(sizes, emotion, pivot),
        "corpora": len(cells),
        "without_pivot": [profiled.names[c.corpus] for c in cells if c.corpus not in slugs],
        "outsiders": [profiled.names[s] for s in slugs if not profiled.corpora[s].in_models],
        "simulated": [profiled.names[s] for s in slugs if profiled.corpora[s].simulated],
        "components": [(MEASURES[name], one) for name, one in components.items()],
        "panels": [_panel(release, profiled, emotion, name, slugs) for name in MEASURES],
        "measures": {name: MEASURES[name] for name in by_measure},
        "chosen": chosen,
        "splits": groups.panels(profiled, by_measure[chosen]) if chosen else [],
        "audible": release.offers.audio
        and listening.audible(request.user, [profiled.corpora[slug] for slug in slugs]),
    }


def _panel(
    release: VisibleRelease, profiled: Profiled, emotion: str, name: str, slugs: list[str]
) -> dict[str, Any]:
    """Return one measure's panel: each corpus's shift, the pooled one, and who is left out."""
    measure = MEASURES[name]
    reasons = {profiled.names[slug]: profiled.corpora[slug].reason_against(name) for slug in slugs}
    panel: dict[str, Any] = {
        "measure": measure,
        "left_out": {corpus: note for corpus, note in reasons.items() if note},
    }
    shown = profiled.of_emotion(emotion).get(name, [])
    rows: Records = [dict(row) | {"label": profiled.label(row.corpus)} for row in shown]
    panel["rows"] = list(rows)
    note = "A corpus’s line is the 95% interval over its speakers."
    if release.sizes and (component := release.sizes.of_emotion(emotion).get(name)):
        panel["sentence"] = size_sentences.of_component(release.sizes, component)
        aside = {one.corpus for one in release.sizes.set_aside(component)}
        rows = [
            row | {"label": f"{row['label']}, not pooled"} if row["corpus"] in aside else row
            for row in rows
        ]
        pooled = {"Pooled": component.shift, NEW_SPEAKER: component.new_speaker}
        rows += [dict(one) | {"label": k, "is_pooled": True} for k, one in pooled.items() if one]
        note += " The black lines are the model’s 95% interval and its range of new speakers."
        note += f" {size_sentences.of_unusual(release.sizes, component)}"
    if rows:
        title = f"{measure.title} of {emotion} against {release.specification.pivot}, by corpus"
        rows = [row | {"emotion": emotion} for row in rows]
        panel["chart"] = estimates.forest(
            rows, title, measure.unit, note.strip(), interval="interval or range"
        )
    return panel
