"""Simulated pools with and without a culture effect must read differently."""

import functools

import numpy as np
import pandas as pd
import pytest

from analysis.mapping import generalisability, reliability, summary
from analysis.mapping.design import arrange
from analysis.mapping.fit import fit
from analysis.mapping.models import FACTORS, MODELS
from analysis.mapping.predictive import predict
from registry.pages.findings import generalisability as levels
from registry.pages.findings import reliability as agreement
from registry.pages.findings import specificity
from registry.releases.findings import Findings
from registry.releases.models import Release
from tests.support.scores import simulated_scores


@functools.cache
def findings_with(effect):
    scores = simulated_scores(rows=45)
    customs = effect * np.random.default_rng(1).normal(size=(9, 7))
    scores[list(FACTORS)] += customs[scores.groupby(["corpus", "emotion"]).ngroup()]
    posteriors = {
        m: fit(arrange(scores, MODELS[m])).posterior for m in ("base", "culture", "corpus", "big")
    }
    predictions = {model: predict(posterior) for model, posterior in posteriors.items()}
    pointwise = {m: pd.DataFrame({"waic": p.waic, "loo": p.loo}) for m, p in predictions.items()}
    pool = {"emotions": set(scores.emotion), "twins": {}, "cultures": ["CA-en", "CA-fr", "GB-en"]}
    findings = Findings(
        Release(pool=pool, factors={"factors": []}, comparison=summary.compare(pointwise))
    )
    findings.reliability = reliability.describe(posteriors["corpus"])
    findings.generalisability = generalisability.describe(
        posteriors["big"], predictions["big"].predicted
    )
    findings.release.headlines = {"median_heterogeneity": findings.i_squared.median()}
    return findings


def variability(findings):
    return pd.DataFrame(findings.generalisability["variability"]).groupby("level")["mean"].mean()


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
    shares = shared_mapping.level_shares
    assert max(shares, key=shares.get) == "global"


def test_a_strong_culture_effect_comes_back_as_culture(own_mappings, shared_mapping):
    assert "for each culture predicts better" in specificity.culture_effect(own_mappings)
    assert "disagree strongly" in agreement.agreement(own_mappings)
    assert "The rest comes from culture" in levels.sources(own_mappings)
    assert variability(own_mappings).culture > 3 * variability(shared_mapping).culture
    assert variability(own_mappings).idxmax() == "culture"
