import numpy as np
import pytest

from analysis.models.design import arrange
from analysis.models.notation import parse
from analysis.models.sampling.fit import fit
from analysis.models.sampling.runs import Budget
from tests.support.scores import BASE, BIG, CORPUS, NULL, simulated_scores

POOL = simulated_scores()
AWKWARD = {
    "one corpus": POOL[POOL.corpus == "k0"],
    "one sex": POOL[POOL.sex == "female"],
    "one speaker per corpus": POOL[POOL.speaker == "s0"],
    "a corpus without neutral": POOL[(POOL.corpus != "k1") | (POOL.emotion != "neutral")],
    "one emotion beside neutral": POOL[POOL.emotion != "fear"],
}


@pytest.mark.slow
@pytest.mark.parametrize("scores", AWKWARD.values(), ids=AWKWARD)
def test_the_big_model_converges_on_an_awkward_pool(scores):
    fitted = fit(arrange(scores, BIG))
    assert fitted.converged, fitted.faults
    assert fitted.posterior.design.emotions == tuple(sorted(set(scores.emotion) - {"neutral"}))


@pytest.fixture(scope="module")
def base_fit():
    return fit(arrange(POOL, BASE), seed=1)


def test_planted_effects_come_back(base_fit):
    slopes = base_fit.posterior.coefficients.mean(axis=(0, 1))[1:]
    np.testing.assert_allclose(slopes, 1.5 * np.eye(7, 2), atol=0.55)


def test_a_seed_gives_the_same_draws_again(base_fit):
    again = fit(arrange(POOL, BASE), seed=1)
    np.testing.assert_array_equal(again.posterior.coefficients, base_fit.posterior.coefficients)


@pytest.mark.slow
def test_a_fit_goes_on_by_itself_and_says_when_its_budget_is_too_small():
    design = arrange(POOL, NULL)
    assert fit(design, budget=Budget(legs=(20, 2000))).posterior.draws == 4 * 2020
    starved = fit(design, budget=Budget(legs=(20,)))
    assert not starved.converged
    assert "global coefficients" in starved.faults[0]


@pytest.mark.slow
def test_a_fit_that_diverges_starts_again_with_smaller_steps():
    design = arrange(POOL, CORPUS)
    assert "draws diverged" in fit(design, budget=Budget(acceptances=(0.05,))).faults[-1]
    mended = fit(design, budget=Budget(acceptances=(0.05, 0.9)))
    assert (mended.converged, mended.target_acceptance) == (True, 0.9)


def test_a_fit_stops_when_its_report_raises():
    def cancel(share, activity):
        if "sampling" in activity:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        fit(arrange(POOL, BIG), report=cancel)


def test_two_bars_rule_out_the_correlations_of_their_own_level_only():
    formula = parse("emotion ~ RC1 + (1 + RC1 | sex) + (1 + RC1 + RC2 || speaker)")
    posterior = fit(arrange(POOL, formula), budget=Budget.of(20)).posterior
    assert np.abs(posterior.correlations("speaker") - np.eye(3)).max() < 1e-6
    assert posterior.scales("speaker").std(axis=(0, 1)).min() > 0
    assert posterior.correlations("sex")[..., 0, 1].std(axis=(0, 1)).min() > 0.1
