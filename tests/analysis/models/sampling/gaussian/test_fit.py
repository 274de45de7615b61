"""Fits of a numeric outcome, on simulated takes whose truth is known."""

import numpy as np
import pandas as pd
import pytest

from analysis.base.errors import UnfittableError
from analysis.models.fitting import fit_formula
from analysis.models.notation import parse
from analysis.models.numeric_report import NumericReport
from analysis.models.outcomes import values_of_outcome, with_pivot_first
from analysis.models.tables import read_columns
from tests.support.numbers import SD_OF_SHIFTS, SD_OF_SPEAKERS, SD_OF_TAKES, SHIFTS, simulated_takes

SLOPES = "emotion + (1 + emotion | speaker)"


def report_of(table, text):
    formula = parse(text)
    table = with_pivot_first(read_columns(table, formula), formula, None)
    outcomes = values_of_outcome(table, formula, None)
    return NumericReport.describe(
        fit_formula(table, formula, outcomes=outcomes, seed=1), formula, table
    )


def is_near(estimate, truth):
    """Four posterior SDs, which chance alone exceeds about once in 10,000 runs."""
    return abs(estimate.mean - truth) < 4 * estimate.sd


@pytest.fixture(scope="module")
def fitted():
    return report_of(simulated_takes(), f"pitch ~ {SLOPES}")


@pytest.mark.slow
def test_planted_effects_come_back_in_the_outcomes_unit(fitted):
    planted = {
        "b[Intercept]": 30,
        "b[emotionanger]": SHIFTS["anger"],
        "b[emotionsadness]": SHIFTS["sadness"],
        "sd_speaker[Intercept]": SD_OF_SPEAKERS,
        "sd_speaker[emotionanger]": SD_OF_SHIFTS,
        "cor_speaker[Intercept,emotionanger]": 0,
        "sigma": SD_OF_TAKES,
    }
    assert fitted.converged
    for name, truth in planted.items():
        assert is_near(fitted.parameters[name], truth), name
        assert fitted.parameters[name].sd < 0.5, name


def test_an_outcome_without_an_effect_shows_none():
    found = report_of(simulated_takes(), "noise ~ emotion + (1 + emotion || speaker)")
    assert all(is_near(contrast, 0) for contrast in found.contrasts)
    assert found.parameters["sd_speaker[Intercept]"].high < 0.4
    assert not any(name.startswith("cor_") for name in (*found.parameters, *found.priors))


def test_means_and_contrasts_are_those_of_the_balanced_table(fitted):
    plain = simulated_takes().groupby("emotion").pitch.mean()
    assert [mean.value for mean in fitted.means] == ["neutral", "anger", "sadness"]
    for mean in fitted.means:
        assert mean.mean == pytest.approx(plain[mean.value], abs=0.2 * mean.sd)
    assert len(fitted.contrasts) == 3
    for contrast in fitted.contrasts:
        difference = plain[contrast.value] - plain[contrast.against]
        assert contrast.mean == pytest.approx(difference, abs=0.2 * contrast.sd)


@pytest.mark.parametrize(("factor", "offset"), [(1e-6, 0), (1000, 1e9)])
def test_the_result_does_not_depend_on_the_unit(fitted, factor, offset):
    table = simulated_takes()
    other = report_of(table.assign(pitch=table.pitch * factor + offset), f"pitch ~ {SLOPES}")
    for name, expected in fitted.parameters.items():
        unit = 1 if name.startswith("cor_") else factor
        found = (other.parameters[name].mean - (offset if name == "b[Intercept]" else 0)) / unit
        assert found == pytest.approx(expected.mean, abs=6 * expected.sd / expected.ess_bulk**0.5)


def test_without_an_intercept_each_value_gets_its_mean_however_far_from_zero():
    table = simulated_takes(speakers=1).assign(pitch=lambda rows: rows.pitch + 1e4)
    found = report_of(table, "pitch ~ 0 + emotion")
    for emotion, mean in table.groupby("emotion").pitch.mean().items():
        assert found.parameters[f"b[emotion{emotion}]"].mean == pytest.approx(mean, abs=0.2)


@pytest.mark.slow
def test_a_crossed_level_of_many_groups_is_recovered():
    random = np.random.default_rng(0)
    clips = np.repeat(np.arange(150), 6)
    listeners = random.integers(60, size=len(clips))
    ratings = random.normal(0, 2, 150)[clips] + random.normal(0, 1, 60)[listeners]
    ratings += random.normal(0, 0.5, len(clips))
    table = pd.DataFrame({"item": clips, "judge": listeners, "score": ratings})
    found = report_of(table, "score ~ (1 | item) + (1 | judge)")
    assert found.converged
    planted = {"sd_item[Intercept]": 2, "sd_judge[Intercept]": 1, "sigma": 0.5}
    assert all(is_near(found.parameters[name], truth) for name, truth in planted.items())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("constant ~ emotion", "the same in every row"),
        ("height ~ emotion + (1 | speaker)", "the same in all rows of each speaker"),
        ("pitch ~ emotion + (1 | speaker:emotion:take)", "has only one row"),
        ("doubled ~ pitch", "give doubled exactly"),
        ("speaker ~ pitch", "a category with 12 values"),
        ('pitch ~ relevel(emotion, ref = "fear")', 'No row has the emotion "fear"'),
    ],
)
def test_a_table_that_cannot_answer_is_refused(text, cause):
    table = simulated_takes(speakers=12, takes=2)
    heights = 160 + table.speaker.factorize()[0]
    table = table.assign(constant=3, height=heights, doubled=2 * table.pitch)
    with pytest.raises(UnfittableError, match=cause):
        report_of(table, text)


@pytest.mark.slow
def test_the_pitch_of_ten_corpora_agrees_with_lme4(shared):
    expected = pd.read_csv(shared / "reference/lme4_pitch.csv", index_col="parameter")
    found = report_of(
        shared / "reference/measures_ten.csv",
        "pitch ~ emotion + sex + (1 + emotion | corpus) + (1 + emotion | speaker)",
    )
    assert found.converged
    for name, row in expected.iterrows():
        mean = found.parameters[name].mean
        if name.startswith("b["):
            assert abs(mean - row.estimate) < row.se / 2, name
        elif not name.startswith("sd_corpus"):
            assert mean == pytest.approx(row.estimate, rel=0.1), name
