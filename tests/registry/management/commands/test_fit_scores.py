import json
import math
from pathlib import Path

import arviz as az
import numpy as np
import pandas as pd
import pytest
from django.core.management import CommandError, call_command

import prosody_atlas
from tests.support.formulas import DISTANCES, varied_scores
from tests.support.numbers import simulated_takes
from tests.support.scores import simulated_scores

pytestmark = pytest.mark.slow

BRMS = Path(__file__).parents[3] / "data/brms"
SCORES = varied_scores(rows=60)


@pytest.fixture
def fit_scores(tmp_path):
    def run(table, formula, *options):
        table.to_csv(tmp_path / "t.csv", index=False)
        out = tmp_path / "fit.json"
        call_command("fit_scores", tmp_path / "t.csv", "--formula", formula, "--out", out, *options)
        return json.loads(out.read_text())

    return run


def parameters(result):
    return pd.DataFrame(result["parameters"]).T


@pytest.mark.parametrize("name", ["sentences", "proximity", "columns", "number"])
def test_the_posterior_agrees_with_brms(fit_scores, name):
    formula = json.loads((BRMS / "formulas.json").read_text())[name]
    options = ["--distances", BRMS / "distances.csv"] if name == "proximity" else []
    ours = parameters(fit_scores(pd.read_csv(BRMS / "scores.csv"), formula, *options))
    brms = pd.read_csv(BRMS / f"{name}.csv", index_col=0)
    assert set(ours.index) == set(brms.index)
    error = np.sqrt(ours.sd**2 / ours.ess_bulk + brms.mcse**2)
    assert ((ours["mean"] - brms["mean"]).abs() / error).max() < 4
    assert (ours.sd / brms.sd).between(0.85, 1.15).all()


def test_a_number_is_reported_in_its_unit_as_python_draws_it(fit_scores, capsys, tmp_path):
    takes = simulated_takes(speakers=12)
    formula = "pitch ~ emotion + (1 | speaker)"
    result = fit_scores(takes, formula, "--pivot", "Sad", "--draws", tmp_path / "fit.nc")
    drawn = prosody_atlas.fit(takes, formula, pivot="Sad").posterior
    anger = result["parameters"]["b[emotionanger]"]["mean"]
    assert anger == pytest.approx(float(drawn.b.sel(term="emotionanger").mean()))
    assert anger == pytest.approx(8, abs=1.5)
    assert set(result["priors"]) == set(result["parameters"])
    assert set(az.from_netcdf(tmp_path / "fit.nc").posterior) == set(drawn)
    assert f"against sadness +{anger:.2f} (" in capsys.readouterr().out


def test_a_yes_or_no_is_reported_as_the_probability_of_a_yes(fit_scores, capsys):
    takes = simulated_takes()
    result = fit_scores(takes.assign(hit=takes.hit.map({0: "no", 1: "yes"})), "hit ~ emotion")
    assert result["recordings"] == {"no": (takes.hit == 0).sum(), "yes": takes.hit.sum()}
    rates = {mean["value"]: mean["mean"] for mean in result["means"] if mean["outcome"] == "yes"}
    assert rates == pytest.approx(takes.groupby("emotion").hit.mean().to_dict(), abs=0.02)
    assert 'Probability of "yes" by emotion' in capsys.readouterr().out


def test_a_slope_is_per_unit_and_otherwise_the_same_in_any_unit(fit_scores, capsys):
    plain, shifted = (
        fit_scores(SCORES[["emotion"]].assign(pitch=pitch), "emotion ~ pitch")
        for pitch in (SCORES.RC1, 5000 + 1000 * SCORES.RC1)
    )
    means = [parameters(result)["mean"] for result in (plain, shifted)]
    assert means[0]["b[anger,pitch]"] == pytest.approx(1.5, abs=0.3)
    np.testing.assert_allclose(means[1] * [1, 1000, 1, 1000], means[0], atol=0.03)
    assert shifted["coding"]["pitch"]["sd"] == pytest.approx(1000 * SCORES.RC1.std())
    assert "compares anger (180) and fear (180) with neutral (180)." in capsys.readouterr().out


def test_planted_sentence_effects_come_back_and_absent_ones_do_not(fit_scores, tmp_path):
    random = np.random.default_rng(0)
    scores = varied_scores(emotions=9, rows=400, sentences=20)
    planted = random.normal(size=60)
    log_odds = random.gumbel(size=(len(scores), 9))
    log_odds[:, 1] += planted[scores.groupby(["corpus", "sentence"]).ngroup()]
    scores["emotion"] = np.take(["calm", "anger", *"abcdefg"], log_odds.argmax(axis=1))
    DISTANCES["region"].to_csv(tmp_path / "d.csv", index_label="region")
    result = fit_scores(
        scores,
        "emotion ~ room + (1 | sentence) + (room | speaker) + (1 | gr(region, cov = D))",
        *("--pivot", "Calm", "--draws", tmp_path / "fit.nc", "--distances", f"D={tmp_path}/d.csv"),
    )
    scales = parameters(result).filter(like="sd_sentence", axis=0)["mean"]
    assert scales.pop("sd_sentence[anger,Intercept]") == pytest.approx(planted.std(), abs=0.25)
    assert len(scales) == 7
    assert scales.max() < 0.35
    found = az.from_netcdf(tmp_path / "fit.nc").posterior.r_sentence.sel(emotion="anger")
    assert np.corrcoef(found.mean(["chain", "draw", "intercept"]), planted)[0, 1] > 0.8
    assert result["correlations"]["region"]["index"] == ["east", "north", "south", "west"]


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("emotion ~ (1 | gr(region, cov = D))", [], "needs --distances D=FILE"),
        ("emotion ~ (1 | gr(region, cov = D))", ["--distances", "none.csv"], "No such file"),
        ("emotion ~ 1", ["--distances", "d.csv"], "No level asks for it"),
        ("emotion ~ 1", ["--pivot", "calm"], "no calm recording"),
        ("emotion ~ 1", ["--draws", "none/fit.nc"], "cannot be written"),
    ],
)
def test_options_that_do_not_fit_are_refused_at_once(
    fit_scores, tmp_path, formula, options, message
):
    with pytest.raises(CommandError, match=message):
        fit_scores(SCORES, formula, *options)
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


def test_the_command_and_python_read_a_pivot_alike_and_make_the_same_draws(fit_scores, tmp_path):
    table = SCORES[["emotion", "RC1"]].round(3).assign(emotion=SCORES.emotion.str.title())
    fit_scores(table, "emotion ~ RC1", "--pivot", "Neutral", "--draws", tmp_path / "fit.nc")
    in_python = prosody_atlas.fit(table, "emotion ~ RC1", pivot="Neutral").posterior.b
    assert list(in_python.emotion) == ["anger", "fear"]
    in_file = az.from_netcdf(tmp_path / "fit.nc").posterior.b  # it keeps every nth draw
    step = math.ceil(in_python.sizes["draw"] / in_file.sizes["draw"])
    np.testing.assert_array_equal(in_python[:, ::step], in_file)


def test_the_big_model_agrees_with_brms(shared, atlas, tmp_path):
    reference = shared / "reference"
    atlas.run(
        "fit_scores",
        reference / "scores_small.csv",
        "--model",
        "big",
        "--out",
        tmp_path / "fit.json",
    )
    result = json.loads((tmp_path / "fit.json").read_text())
    ours = pd.DataFrame(result["parameters"]).T
    brms = pd.read_csv(reference / "brms_big_small.csv", index_col=0)
    totals = json.loads((reference / "brms_big_small.json").read_text())

    assert result["converged"]
    assert set(ours.index) == set(brms.index)
    error = np.sqrt(ours.sd**2 / ours.ess_bulk + brms.mcse**2)
    assert ((ours["mean"] - brms["mean"]).abs() / error).max() < 4
    assert (ours.sd / brms.sd).between(0.85, 1.15).all()
    assert result["waic"] == pytest.approx(totals["waic"], abs=10)
    assert result["uar"] == pytest.approx(totals["uar"], abs=0.02)
    assert not atlas.home.exists()


FACTOR_SCORES = simulated_scores()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (FACTOR_SCORES.drop(columns="RC7"), 'one column each for "RC7"'),
        (
            FACTOR_SCORES.assign(RC2=FACTOR_SCORES.RC2.mask(FACTOR_SCORES.index == 3)),
            "Row 5: RC2 is missing",
        ),
        (
            FACTOR_SCORES.assign(corpus=["K0", *FACTOR_SCORES.corpus[1:]]),
            'Row 3: corpus "k0" is spelled',
        ),
        (FACTOR_SCORES.replace("fear", "calm"), 'Row 4: emotion "calm" is not modelled'),
    ],
)
def test_fit_scores_names_what_is_wrong_with_a_table(tmp_path, table, message):
    table.to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(CommandError, match=message):
        call_command(
            "fit_scores",
            str(tmp_path / "t.csv"),
            "--model",
            "base",
            "--out",
            str(tmp_path / "o.json"),
        )
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]
