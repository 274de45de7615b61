"""The simulated tables here have the columns that `extract_features` writes."""

import numpy as np
import pandas as pd
import pytest

from analysis.base.errors import InputError
from analysis.findings.emotions.trusted import read_trusted_columns
from analysis.models.notation import parse
from analysis.reading.limits import ReadingLimits
from tests.support.corpora import feature_table

LEVEL = "equivalentSoundLevel_dBp"


def recorded(corpus, *, is_normalised):
    table = feature_table(rows=40)
    level = np.linspace(-40, -20, len(table))
    signal = {"level": level, "speech": level + 2, "floor": -80, "bandwidth": 7000, "clipped": 0}
    signal |= {"peak": -1 if is_normalised else level + 15, "silent_ends": 0.1}
    return table.assign(corpus=corpus, **{f"signal_{name}": signal[name] for name in signal})


def read(table, outcome):
    return read_trusted_columns(table, parse(f"{outcome} ~ emotion"), ReadingLimits())


def test_the_level_of_untouched_clips_is_read():
    table = recorded("plain", is_normalised=False)
    assert read(table, "level").level.tolist() == table[LEVEL].tolist()


def test_the_level_is_refused_if_one_corpus_is_normalised():
    corpora = [recorded("plain", is_normalised=False), recorded("even", is_normalised=True)]
    with pytest.raises(InputError, match=r"cannot use level for even\. 100% of its clips peak"):
        read(pd.concat(corpora, ignore_index=True), "Level")


@pytest.mark.parametrize("outcome", ["pitch", LEVEL])
def test_other_measures_of_normalised_clips_and_the_bare_feature_are_read(outcome):
    assert len(read(recorded("even", is_normalised=True), outcome)) == 40


def test_a_tables_own_column_of_levels_is_not_audited():
    table = recorded("even", is_normalised=True).assign(level=np.arange(40.0))
    assert read(table, "level").level.tolist() == list(range(40))


def test_the_real_emodb_has_no_level_even_without_its_audio(shared):
    with pytest.raises(InputError, match="probably normalised"):
        read(shared / "features/emodb.csv", "level")
    assert len(read(shared / "features/ravdess.csv", "level")) == 1440


@pytest.mark.parametrize("is_normalised", [False, True])
def test_a_feature_that_follows_the_volume_gets_a_caution_if_that_is_normalised(is_normalised):
    table = recorded("some", is_normalised=is_normalised)
    cautions = read(table, "loudness_sma3_amean").attrs["cautions"]
    assert len(cautions) == is_normalised
    assert all("In some, loudness_sma3_amean may reflect how the clips" in one for one in cautions)
    assert read(table, "jitterLocal_sma3nz_amean").attrs["cautions"] == []
