import numpy as np
import pandas as pd
import pytest

from analysis.corpus.scales import CATEGORIES, MEAN, NONE_OF_THESE
from analysis.listeners import methods, sentences
from analysis.listeners.agreement import krippendorff_alpha
from analysis.listeners.figures import ListenerFigures
from analysis.listeners.tables import tables
from analysis.listeners.validation import validate
from bench.listeners import claims_of_guessers, coverage, estimates, textbook
from bench.simulated_listeners import Study
from tests.support import real_listeners

ORDER = ["anger", "disgust", "fear", "happiness", "neutral", "sadness"]


@pytest.fixture(scope="module")
def crema_d(shared):
    return validate(*real_listeners.crema_d(shared))


def means(records, name):
    found = {record.emotion: getattr(record, name).mean for record in records}
    return [found[emotion] for emotion in ORDER]


def test_crema_ds_hit_rates_and_kappa_are_the_outside_ones(crema_d):
    assert crema_d.ratings == 68_568
    hit_rates = [0.532, 0.286, 0.321, 0.290, 0.762, 0.250]
    unbiased = [0.339, 0.107, 0.146, 0.211, 0.197, 0.107]
    assert means(crema_d.by_emotion, "hit_rate") == pytest.approx(hit_rates, abs=5e-4)
    assert means(crema_d.by_emotion, "unbiased_hit_rate") == pytest.approx(unbiased, abs=5e-4)
    assert crema_d.fleiss_kappa.mean == pytest.approx(0.278, abs=5e-4)
    assert crema_d.over == ["speakers"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("achievement", [0.71, 0.42, 0.47, 0.63, 0.45, 0.43]),
        ("cues_to_meant", [0.63, 0.26, 0.34, 0.29, 0.28, 0.47]),
        ("cues_to_heard", [0.66, 0.25, 0.33, 0.31, 0.51, 0.43]),
        ("match", [0.99, 0.37, 0.96, 0.99, 0.82, 0.98]),
    ],
)
def test_crema_ds_lens_is_the_outside_one(crema_d, name, expected):
    assert means(crema_d.lens, name) == pytest.approx(expected, abs=0.0055)


def test_emotales_iccs_are_those_of_rs_psych(shared):
    figures = validate(*real_listeners.emotale(shared))
    found = {row.scale: (row.icc_single.mean, row.icc_mean.mean) for row in figures.scales}
    assert found == {
        "arousal": pytest.approx((0.711, 0.881), abs=5e-4),
        "valence": pytest.approx((0.721, 0.886), abs=5e-4),
        "dominance": pytest.approx((0.585, 0.809), abs=5e-4),
    }
    assert all(row.over == ["speakers", "listeners"] for row in figures.scales)


def test_every_figure_is_what_the_textbook_formula_gives():
    given = Study().run(0)
    expected = textbook(given)
    found = {key: one.mean for key, one in estimates(validate(*given)) if key in expected}
    assert found == pytest.approx(expected)


def test_alpha_is_the_one_that_a_corpus_has_always_shown():
    rows, ratings, *_ = Study().run(0)
    ratings = ratings.sample(frac=0.3, random_state=0)
    figures = validate(rows, ratings)
    votes = ratings[ratings.scale == CATEGORIES]
    scale = ratings[ratings.scale != CATEGORIES]
    of_votes = krippendorff_alpha(votes.position, votes.value, interval=False)
    of_scale = krippendorff_alpha(scale.position, scale.value.astype(float), interval=True)
    assert figures.alpha.mean == pytest.approx(of_votes)
    assert figures.scales[0].alpha.mean == pytest.approx(of_scale)


@pytest.mark.slow
def test_the_intervals_hold_the_truth_of_simulated_listeners():
    held = coverage(Study(), runs=30)
    assert len(held) == 11
    assert held.min() >= 0.8
    assert 0.92 <= held.mean() <= 0.99


def test_listeners_who_guess_are_seldom_said_to_hear_anything():
    assert claims_of_guessers(Study(), runs=20).max() <= 0.15


def test_listeners_who_differ_widen_the_interval_only_if_they_are_named():
    def width(*, named):
        study = Study(speakers=40, listeners=6, per_clip=6, sd_listener=2, named=named)
        rates = [validate(*study.run(seed)[:2]).overall.hit_rate for seed in range(4)]
        return sum(rate.high - rate.low for rate in rates)

    assert width(named=True) > 2 * width(named=False)


def test_the_order_of_the_ratings_and_a_repeated_rating_change_nothing():
    rows, ratings, listeners, measures = Study().run(0)
    repeats = ratings[ratings.scale == CATEGORIES].head(50).assign(value="anger")
    other = pd.concat([ratings.sample(frac=1, random_state=0), repeats])
    expected = tables(validate(rows, ratings, listeners, measures))
    found = tables(validate(rows, other, listeners, measures))
    assert len(expected) == 7
    for name, table in expected.items():
        pd.testing.assert_frame_equal(found[name], table)


def test_without_a_rating_of_these_rows_there_are_no_figures():
    rows, ratings, *_ = Study().run(0)
    assert validate(rows.iloc[:5], ratings[ratings.position >= 5]) is None


def votes_of(ratings):
    return ratings[ratings.scale == CATEGORIES]


# What is wrong with the rows and the ratings, the topic that it leaves out, and words of the cause.
AWKWARD = {
    "no labels": (lambda r, v: (r.assign(emotion=""), v), "hit_rates", "no label"),
    "other answers": (lambda r, v: (r.assign(emotion="x" + r.emotion), v), "hit_rates", "Map"),
    "only a scale": (lambda r, v: (r, v[v.scale != CATEGORIES]), "hit_rates", "no single"),
    "only means": (lambda r, v: (r, v.assign(role=MEAN, rater="")), "scales", "only each"),
    "one listener": (lambda r, v: (r, v[v.rater == "l0000"]), "agreement", "more than one"),
    "one rating": (lambda r, v: (r, v.head(1)), "agreement", "more than one"),
    "one clip": (lambda r, v: (r, v[v.position == 0]), "scales", "more than one"),
    "one answer": (lambda r, v: (r, votes_of(v).assign(value="anger")), "agreement", "the same"),
    "one value": (lambda r, v: (r, v.assign(scale="ease", value="3")), "scales", "the same"),
    "none of these": (
        lambda r, v: (r, votes_of(v).assign(value=NONE_OF_THESE)),
        "hit_rates",
        "No answer",
    ),
    "no speakers": (lambda r, v: (r.assign(speaker=""), v), "lens", "known speakers"),
    "one speaker": (lambda r, v: (r, v[v.position < 12]), "lens", "there are 12"),
    "one emotion": (lambda r, v: (r[r.emotion == "anger"], v), "lens", "several emotions"),
    "unnamed": (lambda r, v: (r, v.assign(rater="")), "in_group", "do not name"),
    "perfect": (
        lambda r, v: (r, votes_of(v).assign(value=lambda v: v.position.map(r.emotion), rater="")),
        "in_group",
        "do not name",
    ),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", AWKWARD)
def test_what_cannot_be_computed_is_said_and_the_rest_is_still_given(case):
    change, topic, cause = AWKWARD[case]
    rows, ratings, listeners, measures = Study().run(0)
    figures = validate(*change(rows, ratings), listeners, measures)
    assert cause in figures.missing[topic]
    assert ListenerFigures.model_validate_json(figures.model_dump_json()) == figures
    said = " ".join(sentences.summary(figures))
    assert figures.missing[topic] in said
    assert "nan" not in said + methods.paragraph(figures)
    for name, table in tables(figures).items():
        assert name == "listeners_needed" or np.isfinite(table["mean"]).all()
