"""The kernel against the plain PyMC model, with the change of variables found numerically."""

from dataclasses import replace

import numpy as np
import pytensor
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytensor.compile.mode import Mode
from scipy.linalg import solve_triangular
from scipy.special import log_softmax

from analysis.emotions import MODELLED_EMOTIONS
from analysis.mapping.design import arrange
from analysis.mapping.formulas import FACTORS, Formula
from analysis.mapping.sampling.approximation import approximate
from analysis.mapping.sampling.curvature import first_guess
from analysis.mapping.sampling.fused import FusedDensity, fused_model, value_and_gradient
from analysis.mapping.sampling.kernel.density import NONE
from analysis.mapping.sampling.layout import dimension, first_columns, lay_out
from analysis.mapping.sampling.plain import plain_model
from tests.support.scores import BASE, BIG, MODELS, simulated_scores


@pytest.fixture(autouse=True)
def with_stretches(monkeypatch):
    """Pools this small would need none."""
    monkeypatch.setattr("analysis.mapping.sampling.approximation.TOLERATED", 1.2)


def awkward_scores():
    scores = simulated_scores(corpora=3, speakers=3, rows=9)
    scores = scores[(scores.corpus != "k2") | (scores.speaker == "s0")].reset_index(drop=True)
    scores.loc[0, "speaker"] = "one recording"
    scores.loc[10:13, "language"] = "fr"  # a speaker with two languages
    scores.loc[[5, 40], list(FACTORS)] *= 40  # logits far beyond what exp can take in float32
    return scores


def density_of(design):
    layout = lay_out(design)
    return FusedDensity(layout, approximate(layout, first_guess(design)))


def effects_by_level(design, density):
    for index, level in enumerate(design.levels):
        first = np.empty(len(level.groups), int)
        first[level.group_of_cell] = first_columns(density.layout)[:, index]
        yield level, density.workspace.effects[first[:, None] + np.arange(level.terms)]


def plain_point(design, density, position):
    """The plain model's unconstrained values for a position of the kernel."""
    density.evaluate(position)
    point = {}
    for index, (level, effects) in enumerate(effects_by_level(design, density)):
        for lane, emotion in enumerate(design.emotions):
            if not index:
                point[f"b_{emotion}"] = effects[0, :, lane]
                continue
            root = (
                density.workspace.roots[index, :, lane]
                .reshape(8, 8)[: level.terms, : level.terms]
                .copy()
            )
            point[f"z_{level.name}_{emotion}"] = solve_triangular(
                root, effects[..., lane].T, lower=True
            ).T
            np.fill_diagonal(root, np.log(root.diagonal()))
            point[f"root_{level.name}_{emotion}"] = root[np.tril_indices(level.terms)]
    return point


class Pair:
    def __init__(self, model):
        self.design = arrange(awkward_scores(), model)
        self.density = density_of(self.design)
        self.fused = value_and_gradient(fused_model(self.density))
        plain = plain_model(self.design)
        self.names = [variable.name for variable in plain.free_RVs]
        mode = Mode(linker="py", optimizer="fast_compile").excluding("local_add_canonizer")
        self.plain = pytensor.function(plain.value_vars, [plain.logp(), plain.dlogp()], mode=mode)

    def values(self, position):
        point = plain_point(self.design, self.density, position)
        return [point[name] for name in self.names]

    def jacobian(self, position, step=1e-5):
        def flat(at):
            return np.concatenate([value.ravel() for value in self.values(at)])

        steps = step * np.eye(len(position))
        return np.array([flat(position + s) - flat(position - s) for s in steps]).T / (2 * step)

    def gap(self, position):
        """The difference between the two log densities, which must be a constant."""
        log_jacobian = np.linalg.slogdet(self.jacobian(position))[1]
        return self.fused(position)[0] - self.plain(*self.values(position))[0] - log_jacobian


SLOPES = " + ".join(FACTORS)
COMBINED = {
    "speaker": f"emotion ~ {SLOPES} + ({SLOPES} | speaker)",
    "corpus and speaker": f"emotion ~ {SLOPES} + ({SLOPES} | corpus) + ({SLOPES} | speaker)",
    "intercepts": f"emotion ~ {SLOPES} + (1 | speaker) + (1 | sex) + (1 | language)",
    "speaker beside slopes": f"emotion ~ {SLOPES} + (1 | speaker) + ({SLOPES} | language)",
    "no level": f"emotion ~ {SLOPES}",
    "nothing": "emotion ~ 1",
}
FORMULAS = MODELS | {name: Formula.parse(text) for name, text in COMBINED.items()}


QUICK = {"null", "base", "speaker", "intercepts", "no level", "nothing"}


@pytest.mark.parametrize(
    "model",
    [
        pytest.param(formula, id=name, marks=() if name in QUICK else pytest.mark.slow)
        for name, formula in FORMULAS.items()
    ],
)
def test_the_density_and_its_gradient_equal_the_plain_models(model):
    pair = Pair(model)
    size = dimension(pair.density.layout)
    constant = pair.gap(np.zeros(size))

    @settings(max_examples=3)
    @given(st.integers(0, 2**32))
    def holds(seed):
        random = np.random.default_rng(seed)
        position, direction = random.normal(scale=0.6, size=(2, size))
        assert pair.gap(position) == pytest.approx(constant, abs=2e-3)

        ahead, behind = (pair.jacobian(position + step * direction) for step in (1e-3, -1e-3))
        of_jacobian = (np.linalg.slogdet(ahead)[1] - np.linalg.slogdet(behind)[1]) / 2e-3
        of_plain = pair.plain(*pair.values(position))[1] @ pair.jacobian(position) @ direction
        assert pair.fused(position)[1] @ direction == pytest.approx(
            of_plain + of_jacobian, rel=1e-4, abs=2e-3
        )

    holds()


def test_the_awkward_pool_has_speakers_both_in_the_trunk_and_as_leaves():
    density = density_of(arrange(awkward_scores(), BIG))
    assert set(density.layout.cell_leaf == NONE) == {True, False}
    assert len(density.approximation.stretch_gains) > 0


@given(
    st.integers(2, 7), st.integers(7, 700), st.sampled_from([0.1, 1, 100]), st.integers(0, 2**32)
)
def test_the_likelihood_holds_for_any_count_of_rows_and_emotions(emotions, rows, spread, seed):
    design = arrange(simulated_scores(seed, 1, 1, rows, MODELLED_EMOTIONS[:emotions]), BASE)
    density = density_of(design)
    random = np.random.default_rng(seed)
    position = random.normal(scale=spread, size=dimension(density.layout)).clip(-20, 20)
    density.evaluate(position)
    weights = density.workspace.cell[0].reshape(8, 8)[:, : emotions - 1]
    log_p = log_softmax(np.pad(design.predictors @ weights, ((0, 0), (1, 0))), axis=1)
    residuals = (np.eye(emotions)[design.outcomes] - np.exp(log_p))[:, 1:]
    gradient = density.workspace.cell[1].reshape(8, 8)[:, : emotions - 1]
    np.testing.assert_allclose(gradient, design.predictors.T @ residuals, rtol=1e-4, atol=1e-3)
    # All else in the density is the same for other outcomes, so the difference is the likelihood's.
    other = replace(design, outcomes=(design.outcomes + 1) % emotions)
    twin = FusedDensity(lay_out(other), density.approximation)
    picked = (log_p[np.arange(rows), outcomes] for outcomes in (design.outcomes, other.outcomes))
    values = [one.evaluate(position)[0] for one in (density, twin)]
    assert values[0] - values[1] == pytest.approx(np.subtract(*picked).sum(), rel=1e-4, abs=1e-2)
