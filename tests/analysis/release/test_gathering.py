import pandas as pd
import pytest

from analysis.base.errors import InputError
from analysis.release.gathering import gather
from prosody_atlas import Selection, Specification, read_table
from tests.support.corpora import feature_table
from tests.support.scores import PAPER, as_holdings, simulated_scores

SCORES = simulated_scores()


def test_a_selection_counts_what_it_leaves_out_and_refuses_a_corpus_that_is_not_there():
    def selected(**selection):
        return gather(Specification(selection=Selection(**selection)), as_holdings(SCORES))

    pool = selected(without=["k2"], sex=["female"]).description
    assert [(c.slug, c.left_out) for c in pool.corpora] == [
        (slug, {"not selected": 48}) for slug in ("k0", "k1")
    ]
    with pytest.raises(InputError, match='no corpus "K1"'):
        selected(without=["K1"])


def test_the_pool_is_the_same_however_rows_are_sorted_and_speakers_named():
    other = SCORES.sample(frac=1, random_state=0).assign(speaker=lambda t: t.speaker.str[::-1])
    first, second = (gather(PAPER, as_holdings(table)) for table in (SCORES, other))
    pd.testing.assert_frame_equal(
        first.rows.join(first.features), second.rows.join(second.features)
    )


def test_a_table_loses_the_rows_that_a_release_would(tmp_path):
    table = feature_table().assign(corpus="a", language="German", country="de")
    table.loc[0, "jitterLocal_sma3nz_amean"] = 9999
    table.loc[1, "speaker"] = "unknown"
    near = table[4:6].assign(corpus="b", mfcc1_sma3_amean=table.mfcc1_sma3_amean + 0.01)
    pd.concat([table, table[2:3], near]).to_csv(tmp_path / "t.csv", sep=";", index=False)
    pool = gather(PAPER, read_table(tmp_path / "t.csv")).description
    left_out = {"impossible feature value": 1, "speaker unknown": 1, "duplicate": 1}
    assert (pool.cultures, pool.corpora[0].left_out) == (["DE-de"], left_out)
    assert "also in another corpus (2)" in pool.ineligible[0].obstacles[0]


@pytest.mark.parametrize(
    "given", [{"emotions": ["anger", "Fear"]}, {"selection": {"language": ["en", "French"]}}]
)
def test_a_misspelt_value_narrows_nothing(given):
    with pytest.raises(InputError, match="No recording has the"):
        gather(Specification(**given), as_holdings(SCORES))


def test_the_corpus_that_is_named_first_keeps_a_shared_recording():
    table = pd.concat([SCORES, SCORES[:3].assign(corpus="k1")], ignore_index=True)
    selection = Selection(corpora=["k1.4", "k0", "k2"], without=["k2.1", "gone"])
    corpora = gather(Specification(selection=selection), as_holdings(table)).description.corpora
    assert {c.slug: c.left_out for c in corpora} == {"k1": {}, "k0": {"also in another corpus": 3}}


def test_an_analysis_cannot_model_the_level_of_a_corpus_that_has_only_one(tmp_path):
    table = feature_table().assign(corpus="even", language="German", country="de")
    table["equivalentSoundLevel_dBp"] = -23 + table.index / 1000
    table.to_csv(tmp_path / "t.csv", index=False)
    collection = read_table(tmp_path / "t.csv")

    def gathered(measure):
        models = [{"name": "own", "formula": f"emotion ~ RC1 + {measure}"}]
        return gather(Specification(models=models), collection)

    assert len(gathered("pitch").rows) == len(table)
    with pytest.raises(InputError, match="cannot use level for even"):
        gathered("level")
