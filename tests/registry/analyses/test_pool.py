import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from analysis.release.gathering import gather
from analysis.release.loading import reference
from registry.analyses import pool, refitting
from registry.analyses.models import Release
from registry.core import storage
from tests.support.corpora import feature_table

pytestmark = pytest.mark.slow


def gathered_pool(**variant):
    return gather(refitting.specify(**variant), pool.collection_of(pool.held_versions()))


def test_the_pool_counts_what_it_leaves_out_and_why(add):
    table = feature_table(rows=24, emotions=("neutral", "anger", "calm"))
    table.loc[table.speaker == "p0", "sex"] = ""
    add("first", table)
    add("repeat", pd.concat([table[1:3], feature_table(2, rows=4)[3:]]).assign(speaker=[*"xyz"]))
    add("copy", table[1:3].assign(speaker=["x", "y"]))
    add("children", feature_table(1), population="children")

    gathered = gathered_pool()
    first, repeat = gathered.description.corpora
    assert first.left_out == {"emotion not modelled": 8, "sex unknown": 4}
    assert repeat.left_out == {"also in another corpus": 2}
    children, copy = gathered.description.ineligible
    assert (children.slug, set(gathered.rows.corpus)) == ("children", {"first", "repeat"})
    assert copy.obstacles == ["All its recordings are left out: also in another corpus (2)."]
    assert len(gathered.rows) == len(gathered.features) == 13
    assert not set(gathered.rows.speaker) & set(table.speaker)


def test_centring_removes_each_corpus_mean_and_a_fold_gets_the_same_features_again(add):
    add("first", feature_table(rows=24, emotions=("neutral", "calm", "anger")))
    add("second", feature_table(1, rows=24))
    plain = gathered_pool()
    centred = gathered_pool(centred=True)
    first = plain.features[plain.rows.corpus == "first"]
    assert_frame_equal(
        centred.features.loc[first.index], first - first.mean(), atol=1e-4, check_dtype=False
    )
    release = Release.objects.create(
        specification=refitting.specify(centred=True),
        libraries={},
        pool=centred.description,
        factors=reference().results.factors,
        scores=storage.save_table("releases", centred.rows),
    )
    release.versions.set(pool.held_versions())
    assert_frame_equal(pool.tables_of(release)[1], centred.features)
