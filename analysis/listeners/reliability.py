"""Fleiss's kappa, the intraclass correlations, and the listeners that a reliability needs."""

import math

import numpy as np
import scipy

from analysis.base.errors import InputError, UnfittableError
from analysis.listeners.figures import Estimate, ListenerFigures, Needed, ScaleReliability
from analysis.listeners.jackknife import Sums, estimate, jackknife, marks
from analysis.listeners.panel import Panel
from analysis.stats.intervals import Interval

RELIABILITIES = (0.7, 0.8, 0.9, 0.95)


def require_reliability(reliability: float) -> None:
    if not 0 < reliability < 1:
        raise InputError(f"A reliability lies between 0 and 1, such as 0.8, and not {reliability}.")


def listeners_needed(single: Interval, reliability: float) -> Needed:
    """Return how many listeners give this reliability, from the kappa or ICC(2,1) of one."""
    require_reliability(reliability)

    def count(one: float | None) -> int | None:
        if one is None or one <= 0:
            return None
        return max(1, math.ceil(round(reliability * (1 - one) / (one * (1 - reliability)), 9)))

    return Needed(
        reliability=reliability,
        mean=count(single.mean),
        low=count(single.high),
        high=count(single.low),
    )


def with_reliability(figures: ListenerFigures, reliability: float) -> ListenerFigures:
    """Return the figures, with the listeners needed for this reliability beside the usual ones."""

    def needed(single: Estimate | None) -> dict[str, object]:
        wanted = sorted({*RELIABILITIES, reliability})
        return {"listeners_needed": [listeners_needed(single, one) for one in wanted if single]}

    scales = [scale.model_copy(update=needed(scale.icc_single)) for scale in figures.scales]
    return figures.model_copy(update={**needed(figures.fleiss_kappa), "scales": scales})


def kappa_and_alpha(votes: Panel) -> tuple[Estimate, Estimate]:
    """Return Fleiss's kappa and Krippendorff's alpha. Clips may differ in their number of votes.

    Kappa gives each clip with two or more votes the same weight, and alpha each of their votes.
    """
    _require_pairs(votes)

    def terms(counts: np.ndarray) -> np.ndarray:
        size = counts.sum(axis=1)
        agreeing = (counts * (counts - 1)).sum(axis=1) / np.maximum(size - 1, 1)
        paired = np.column_stack([np.ones(len(size)), agreeing / np.maximum(size, 1), agreeing])
        return np.column_stack([paired, counts]) * (size > 1)[:, None]

    def figures(sums: np.ndarray) -> np.ndarray:
        clips, by_clip, by_vote = sums[:, :3].T
        size = sums[:, 3:].sum(axis=1)
        unlike = 1 - (sums[:, 3:] ** 2).sum(axis=1) / size**2
        kappa = 1 - (1 - by_clip / clips) / unlike
        alpha = 1 - (1 - by_vote / size) / (unlike * size / (size - 1))
        return np.column_stack([kappa, alpha])

    sums = Sums.of_clips(votes, marks(votes.value, len(votes.answers)), terms)
    found = jackknife(votes, sums, figures)
    return found[0].correlation(), found[1].correlation()


def of_scale(scale: str, panel: Panel) -> ScaleReliability:
    """Return ICC(2,1), ICC(2,k) and alpha of a scale, on which anyone may have rated any clip.

    The variances of clips, listeners and the rest are Henderson's (method I). If everyone rated
    everything, those are the analysis of variance's, and the ICCs are Shrout and Fleiss's.
    """
    _require_pairs(panel)
    value = (panel.value - panel.value.mean()) / panel.value.std()
    own = np.column_stack([np.ones(len(value)), value, value**2])
    listeners = marks(panel.listener)
    by_listener = scipy.sparse.hstack([listeners, listeners * value[:, None]], format="csr")
    sums = Sums.of_clips(panel, own, _scale_terms).beside(Sums.of_ratings(panel, by_listener))
    found = jackknife(panel, sums, lambda sums: _scale_figures(sums, named=panel.is_named))
    if not np.isfinite(found.value).all():
        raise UnfittableError("Too few recordings were rated by more than one listener.")
    single = found[0].correlation()
    per_clip = float(1 / np.mean(1 / panel.sizes))
    return ScaleReliability(
        **panel.people(),
        scale=scale,
        over=panel.over,
        named=panel.is_named,
        per_clip=per_clip,
        icc_single=single,
        icc_mean=_of_mean(single, per_clip),
        alpha=found[1].correlation(),
        listeners_needed=[listeners_needed(single, wanted) for wanted in RELIABILITIES],
    )


def _require_pairs(panel: Panel) -> None:
    paired = panel.sizes > 1
    if paired.sum() < 2:
        raise UnfittableError("Too few recordings were rated by more than one listener.")
    if np.ptp(panel.value[paired[panel.clip]]) == 0:
        raise UnfittableError("All ratings are the same, so agreement cannot be told from habit.")


def _scale_terms(totals: np.ndarray) -> np.ndarray:
    """Return a clip's terms, from its number of ratings, their sum and their sum of squares."""
    size, total, squares = totals.T
    between = total**2 / np.maximum(size, 1)
    unlike = size * (squares - between) / np.maximum(size - 1, 1)
    paired = np.column_stack([totals, unlike]) * (size > 1)[:, None]
    return np.column_stack([totals, size > 0, size**2, between, paired])


def _scale_figures(sums: np.ndarray, *, named: bool) -> np.ndarray:
    """Return ICC(2,1) and alpha, from the clips' terms and each listener's count and sum."""
    size, total, squares, clips, sizes_squared, between = sums[:, :6].T
    within_clips = (squares - between) / (size - clips)  # the listeners' variance and the rest
    excess = between - total**2 / size - within_clips * (clips - 1)
    weight = size - sizes_squared / size
    if named:
        counts, totals = np.split(sums[:, 10:], 2, axis=1)
        by_listener = (totals**2 / np.maximum(counts, 1)).sum(axis=1)
        spare = np.maximum(size - (counts > 0).sum(axis=1), 1)
        within_listeners = (squares - by_listener) / spare  # the clips' variance and the rest
        repeats = (counts**2).sum(axis=1) / size - 1
        excess += repeats * (within_clips - within_listeners)
        weight -= repeats
    of_clips = excess / weight
    paired, paired_total, paired_squares, unlike = sums[:, 6:10].T
    expected = paired * (paired_squares - paired_total**2 / paired) / (paired - 1)
    return np.column_stack([of_clips / (of_clips + within_clips), 1 - unlike / expected])


def _of_mean(single: Estimate, listeners: float) -> Estimate:
    """Step one listener's reliability up to that of a mean. It is cut off at −1."""
    one = np.maximum(
        np.array([single.mean, single.low, single.high], float), -1 / (2 * listeners - 1)
    )
    return estimate(*(listeners * one / (1 + (listeners - 1) * one)))
