"""Compute all the listeners' figures of a corpus."""

from collections.abc import Callable, Collection
from typing import TypeVar

import pandas as pd

from analysis.base.errors import UnfittableError
from analysis.corpus.data import listeners_frame
from analysis.corpus.scales import CATEGORIES, individual_ratings
from analysis.listeners import hit_rates, reliability
from analysis.listeners.figures import ListenerFigures, ScaleReliability, Topic
from analysis.listeners.in_group import in_group
from analysis.listeners.lens import lens
from analysis.listeners.panel import Panel, People

T = TypeVar("T")
COLUMNS = ["speaker", "emotion", "sex", "intensity", "group", "language", "country"]
MOST_EMOTIONS = 60  # labels, and answers: the work grows with the product of the two


def validate(
    rows: pd.DataFrame,
    ratings: pd.DataFrame,
    listeners: pd.DataFrame | None = None,
    measures: pd.DataFrame | None = None,
    offered: Collection[str] = (),
) -> ListenerFigures | None:
    """Return the listeners' figures, or None if none of these rows has a rating.

    The first three tables are those of `CorpusData`. `measures` has, by position, the measures
    that the audit leaves in, of the recordings that can be measured. The lens model needs it.
    `offered` are the emotions known to have been on offer. Of any other, only a vote shows that.
    """
    ratings = ratings[ratings.position.isin(rows.index)]
    if ratings.empty:
        return None
    rows = rows.reindex(columns=COLUMNS).astype("str").fillna("")
    single = individual_ratings(ratings)
    votes = Panel.of(rows, single[single.scale == CATEGORIES], are_votes=True, offered=offered)
    panels = {
        str(scale): Panel.of(rows, given, are_votes=False)
        for scale, given in single[single.scale != CATEGORIES].groupby("scale", sort=False)
    }
    missing: dict[Topic, str] = {}

    def part(topic: Topic, compute: Callable[[], T]) -> T | None:
        try:
            return compute()
        except UnfittableError as error:
            missing[topic] = str(error)
            return None

    labelled = votes.of_clips(votes.rows.emotion != "")
    answerable = part("hit_rates", lambda: _answerable(votes))
    overall, by_emotion = hit_rates.hit_rates(answerable) if answerable else (None, [])
    has_votes = len(votes.rows) > 0
    agreement = part("agreement", lambda: reliability.kappa_and_alpha(votes)) if has_votes else None
    kappa, alpha = agreement or (None, None)
    lenses = None
    advantage = None
    if answerable:
        cues = pd.DataFrame() if measures is None else measures
        lenses = part("lens", lambda: lens(answerable, cues))
        advantage = part("in_group", lambda: in_group(answerable, listeners_frame(listeners)))
    averaged = set(ratings.scale.unique()) - {CATEGORIES, *panels}
    scales, obstacles = _scales(panels, sorted(averaged))
    if obstacles:
        missing["scales"] = " ".join(obstacles)
    return ListenerFigures(
        **_people(rows, ratings, votes if has_votes else None, list(panels.values())),
        named=has_votes and votes.is_named,
        over=votes.over if has_votes else [],
        answers=list(votes.answers),
        overall=overall,
        labels_follow_votes=hit_rates.labels_follow_votes(answerable) if answerable else False,
        by_emotion=by_emotion,
        splits=hit_rates.splits(answerable) if answerable else [],
        confusion=hit_rates.confusion(labelled)
        if len(labelled.rows) and not _are_many(votes)
        else [],
        fleiss_kappa=kappa,
        alpha=alpha,
        per_clip=float(votes.sizes.mean()) if has_votes else None,
        listeners_needed=[
            reliability.listeners_needed(kappa, wanted) for wanted in reliability.RELIABILITIES
        ]
        if kappa
        else [],
        scales=scales,
        lens=lenses or [],
        in_group=advantage,
        missing=missing,
        fewest_people=votes.fewest_people(["emotion"]) if has_votes else None,
    )


def _are_many(votes: Panel) -> bool:
    return max(len(votes.answers), votes.rows.emotion.nunique()) > MOST_EMOTIONS


def _answerable(votes: Panel) -> Panel:
    if votes.rows.empty:
        raise UnfittableError("There are no single listeners’ choices of emotion, so no hit rates.")
    if (votes.rows.emotion == "").all():
        raise UnfittableError("The rated recordings have no label, so no answer counts as a hit.")
    if _are_many(votes):
        raise UnfittableError(
            f"Hit rates are given for at most {MOST_EMOTIONS} labels and {MOST_EMOTIONS} answers. "
            "Map those that mean the same to one emotion."
        )
    answerable = hit_rates.answerable(votes)
    if answerable.rows.empty:
        raise UnfittableError(
            "No answer is the name of any label, so there are no hit rates. Map the answers to "
            "the labels, if they mean the same."
        )
    return answerable


def _scales(
    panels: dict[str, Panel], averaged: list[str]
) -> tuple[list[ScaleReliability], list[str]]:
    """Return the reliability of each scale that has one, and a sentence on each other scale."""
    scales = []
    obstacles = [
        f"For {scale}, only each recording’s mean is known. How well listeners agree cannot be "
        "worked out without their single ratings."
        for scale in averaged
    ]
    for scale, panel in sorted(panels.items()):
        try:
            scales.append(reliability.of_scale(scale, panel))
        except UnfittableError as error:
            obstacles.append(f"There is no ICC of {scale}. {error}")
    return scales, obstacles


def _people(
    rows: pd.DataFrame, ratings: pd.DataFrame, votes: Panel | None, scales: list[Panel]
) -> People:
    """Count who stands behind the votes or, without any, behind the scale that was rated most."""
    if votes:
        return votes.people()
    if scales:
        return max(scales, key=lambda panel: len(panel.clip)).people()
    rated = rows.loc[ratings.position.unique()]
    speakers = len(set(rated.speaker) - {""})
    return People(speakers=speakers, listeners=0, recordings=len(rated), ratings=0)
