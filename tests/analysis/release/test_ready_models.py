"""Models with terms of a user's own, on simulated tables whose truth is known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from analysis.models.scoring import score
from analysis.models.specification import Specification
from analysis.release import ready_models
from analysis.release.gathering import gather
from analysis.release.parts.model import ModelPart
from tests.support.parts import run_on
from tests.support.scores import PAPER, as_holdings, simulated_scores


def by_age(change, seed):
    """Speakers differ by themselves, and anger's slope of RC1 by `change` a year."""
    random = np.random.default_rng(seed)
    scores = simulated_scores(seed, 2, 20, 40)
    scores = scores.drop(columns=["RC4", "RC5", "RC6", "RC7"])
    people = pd.factorize(scores.corpus + scores.speaker)[0]
    age = random.integers(20, 70, 40)[people]
    slopes = random.normal(0, 0.5, (40, 3, 2))[people]
    slopes[:, 0, 0] += 1 + change * (age - 45)
    values = random.normal(size=(len(scores), 3))
    odds = np.pad(np.einsum("rf,rfe->re", values, slopes), ((0, 0), (1, 0)))
    drawn = (odds + random.gumbel(size=odds.shape)).argmax(axis=1)
    scores[["RC1", "RC2", "RC3"]] = values
    scores = scores.assign(emotion=np.take(["neutral", "anger", "fear"], drawn), age=age * 1.0)
    formula = ready_models.changing_with("age", scores.age, 3)
    specification = Specification(factors=3, models=[{"name": "a", "formula": formula}])
    fitted = run_on(scores, ModelPart(model="a"), specification).summary
    return {(row.emotion, row.term): row for row in fitted.global_mapping if ":" in row.term}


@pytest.mark.slow
def test_a_slope_that_changes_with_age_is_found_at_its_size():
    found = by_age(0.04, 0)["anger", "RC1:age"]
    assert found.low > 0
    assert found.mean == pytest.approx(0.04, abs=2.5 * found.sd)


@pytest.mark.slow
def test_speakers_who_merely_differ_do_not_pass_for_an_effect_of_age():
    rows = [row for seed in range(4) for row in by_age(0, seed).values()]
    assert sum(row.excludes_zero for row in rows) <= 6  # of 24, where 2.6 are expected


def test_many_categories_become_a_level():
    def formula(count):
        return ready_models.changing_with("room", pd.Series(list("abc"[:count])), 7)

    assert "RC7:room" in str(formula(2))
    assert formula(3).varying_slopes == ("corpus", "room", "speaker")


def test_a_release_gets_the_sentence_model_only_with_sentences_and_keeps_its_rows():
    scores = simulated_scores()
    assert ready_models.with_further_models(PAPER, as_holdings(scores), {}) == PAPER
    sentences = (scores.index % 5).astype(str).where(scores.corpus != "k0", "")
    collection = as_holdings(scores)
    collection = replace(collection, rows=collection.rows.assign(sentence=sentences))
    extended = ready_models.with_further_models(PAPER, collection, {})
    assert list(extended.formulas) == [*PAPER.formulas, "sentences"]
    plain, table = (score(s, gather(s, collection))[0] for s in (PAPER, extended))
    pd.testing.assert_frame_equal(table.drop(columns="sentence"), plain)
