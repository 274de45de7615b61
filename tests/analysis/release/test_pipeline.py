"""From a simulated table to results, with no database."""

import json
import weakref
from dataclasses import replace

import numpy as np
import pytest

from analysis.base.errors import InputError
from analysis.factors.keys import FACTORS, factor_keys
from prosody_atlas import Report, Specification, analyse
from tests.support.formulas import SLOPES
from tests.support.scores import PAPER, as_holdings, simulated_scores

SCORES = simulated_scores()


def with_levels(*levels, **others):
    formula = " + ".join([f"emotion ~ {SLOPES}", *(f"({SLOPES} | {level})" for level in levels)])
    return Specification(models=[{"name": "mine", "formula": formula}], **others)


@pytest.mark.slow
@pytest.mark.parametrize("levels", [["speaker"], ["corpus", "speaker"], ["language", "sex"]])
def test_any_levels_can_be_combined(levels):
    results = analyse(
        with_levels(*levels, draws=20, held_out=["mine"], controls=False), as_holdings(SCORES)
    )
    assert set(results.quantities.level_shares) == {"global", *levels}
    assert (results.quantities.heterogeneity is None) == ("corpus" not in levels)
    assert results.held_out["mine"].uar > 0.5
    report = Report.of(results)
    assert Report.model_validate_json(report.model_dump_json()).models.keys() == {"mine"}


def test_another_pivot_turns_the_slopes_round():
    specification = with_levels(pivot="anger", emotions=["neutral"], held_out=[], controls=False)
    results = analyse(specification, as_holdings(SCORES))
    assert results.pool.corpora[0].left_out == {"emotion not modelled": 32}
    [slope] = [row for row in results.global_mapping() if row.term == "RC1"]
    assert (slope.emotion, slope.mean) == ("neutral", pytest.approx(-1.5, abs=0.5))


@pytest.mark.slow
def test_the_command_prints_only_json_and_makes_no_data_folder(atlas, tmp_path):
    SCORES.to_csv(tmp_path / "t.csv", index=False)
    (tmp_path / "spec.json").write_text(with_levels("speaker", draws=20).model_dump_json())
    done = atlas.run("analyse", "t.csv", "--spec", "spec.json", "--out", "out.json", "--json")
    report = json.loads(done.stdout)
    assert report == json.loads((tmp_path / "out.json").read_text())
    assert "sd_speaker[anger,RC1]" in report["models"]["mine"]["parameters"]
    assert (report["pool"]["recordings"], atlas.home.exists()) == (len(SCORES), False)


@pytest.mark.slow
@pytest.mark.parametrize("count", [3, 10])
def test_an_analysis_can_have_another_number_of_factors(count):
    random = np.random.default_rng(0)
    more = {key: random.normal(size=len(SCORES)) for key in factor_keys(count)[7:]}
    scores = SCORES.assign(**more).drop(columns=list(FACTORS[count:]))
    collection = replace(as_holdings(SCORES), features=scores[list(factor_keys(count))])
    results = analyse(Specification(factors=count, draws=10, controls=False), collection)
    assert {row.term for row in results.global_mapping()} == set(factor_keys(count))
    assert results.evidence.findings[0].verdict == "yes"
    with pytest.raises(InputError, match=f"scores of {count} factors"):
        analyse(PAPER, collection)


def test_one_posterior_is_let_go_before_the_next_is_sampled_and_progress_only_rises():
    posteriors = []
    shares = []

    def progress(share, activity):
        shares.append(share)
        assert not any(posterior() for posterior in posteriors), activity

    specification = Specification(models=PAPER.models[:2], draws=10, controls=False, held_out=[])
    analyse(
        specification,
        as_holdings(SCORES),
        progress,
        lambda _, posterior: posteriors.append(weakref.ref(posterior)),
    )
    assert len(posteriors) == 2
    assert (np.diff([0, *shares, 1]) > -1e-9).all()
