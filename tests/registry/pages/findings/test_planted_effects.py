"""Simulated pools with and without a culture effect must read differently."""

import functools

import numpy as np
import pandas as pd
import pytest
from django.contrib.auth.models import AnonymousUser

from analysis.mapping.formulas import FACTORS
from analysis.mapping.pipeline import analyse
from analysis.mapping.specification import PAPER_MODELS, Specification
from registry.analyses.findings import Findings
from registry.analyses.models import Release
from registry.pages.findings import generalisability as levels
from registry.pages.findings import reliability as agreement
from registry.pages.findings import specificity
from tests.support.scores import as_holdings, simulated_scores

pytestmark = pytest.mark.slow
MODELS = [model for model in PAPER_MODELS if model.name in {"base", "culture", "corpus", "big"}]


@functools.cache
def findings_with(effect):
    scores = simulated_scores(rows=45)
    customs = effect * np.random.default_rng(1).normal(size=(9, 7))
    scores[list(FACTORS)] += customs[scores.groupby(["corpus", "emotion"]).ngroup()]
    results = analyse(Specification(models=MODELS, held_out=()), as_holdings(scores))
    stored = {
        name: getattr(results, name)
        for name in ("specification", "pool", "comparison", "headlines")
    }
    findings = Findings(Release(**stored), AnonymousUser())
    findings.whole = findings.shown = results
    return findings


def variability(findings):
    rows = pd.DataFrame(map(dict, findings.shown.quantities.variability))
    return rows.groupby("level")["mean"].mean()


@pytest.fixture
def shared_mapping():
    return findings_with(0)


@pytest.fixture
def own_mappings():
    return findings_with(0.8)


def test_without_a_culture_effect_none_is_claimed(shared_mapping):
    assert "does not predict clearly better" in specificity.culture_effect(shared_mapping)
    assert "varies" not in specificity.ranking(shared_mapping)
    assert "largely agree" in agreement.agreement(shared_mapping)
    shares = shared_mapping.shown.level_shares
    assert max(shares, key=shares.get) == "global"


def test_a_strong_culture_effect_comes_back_as_culture(own_mappings, shared_mapping):
    assert "for each culture predicts better" in specificity.culture_effect(own_mappings)
    assert "disagree strongly" in agreement.agreement(own_mappings)
    assert "The rest comes from culture" in levels.sources(own_mappings)
    assert variability(own_mappings).culture > 3 * variability(shared_mapping).culture
    assert variability(own_mappings).idxmax() == "culture"
