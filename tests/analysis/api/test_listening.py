import pandas as pd
import pytest

import prosody_atlas as atlas
from analysis.corpus.scales import CATEGORIES
from analysis.listeners.tables import tables
from analysis.listeners.validation import validate
from bench.simulated_listeners import Study
from tests.support.reference_tables import shared_table
from tests.support.reports import simulated

STATED = {"feature_set": "eGeMAPSv02", "sample_rate": "16000"}
pytestmark = pytest.mark.filterwarnings("ignore:Scales that are not declared")


@pytest.fixture(scope="module")
def study():
    return Study(in_group=2).run(0)


@pytest.fixture
def frames(study):
    """The recordings, the trials and the listeners, as a psychologist would hold them."""
    rows, ratings, listeners, _ = study
    table = rows.assign(file=[f"clip{number}.wav" for number in rows.index])
    trials = ratings.pivot(index=["position", "rater"], columns="scale", values="value")
    trials = trials.reset_index().rename(columns={CATEGORIES: "response"})
    trials["file"] = trials.pop("position").map(table.file)
    return table, trials, listeners.language.reset_index()


def test_frames_give_the_figures_of_their_ratings_in_any_order(study, frames):
    table, trials, listeners = frames
    table = table.sample(frac=1, random_state=0)
    found = atlas.listener_figures(table, trials, listeners)
    for name, expected in tables(validate(*study[:3])).items():
        pd.testing.assert_frame_equal(found.tables[name], expected)
    assert list(found.obstacles) == ["lens"]
    assert "own culture better" in repr(found)
    assert "Wagner, H. L." in found.methods
    assert found.tables["norms"].file.equals(table.file)


def test_the_listeners_are_counted_for_a_stated_reliability(frames):
    needed = atlas.listener_figures(*frames, reliability=0.85).tables["listeners_needed"]
    counts = needed[needed.scale == "emotion"].set_index("reliability")["mean"]
    assert counts[0.8] < counts[0.85] < counts[0.9]
    with pytest.raises(atlas.InputError, match="between 0 and 1"):
        atlas.listener_figures(*frames, reliability=85)


def test_a_report_takes_ratings_and_warns_of_those_that_it_was_not_given(tmp_path):
    table = simulated("ravdess").assign(sex="female")
    votes = pd.get_dummies(table.emotion, dtype=int).mul(4).add(1).assign(file=table.file)
    table.to_csv(tmp_path / "features.csv", index=False)
    votes.to_csv(tmp_path / "votes.csv", index=False)
    read = atlas.extract(tmp_path / "features.csv", [tmp_path / "votes.csv"], constants=STATED)
    with pytest.warns(UserWarning, match="ratings="):
        assert "hit_rates" not in atlas.report(read).tables
    rates = atlas.report(read, ratings=tmp_path / "votes.csv").tables["hit_rates"]
    assert rates["mean"].iloc[0] == pytest.approx(5 / 7)
    with pytest.raises(atlas.InputError, match="without their ratings"):
        atlas.report(read, listeners=pd.DataFrame({"listener": ["a"], "age": [30]}))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Left out")
def test_crema_ds_own_sheet_gives_the_outside_figures(shared):
    table = atlas.extract(shared_table(shared, "crema-d"), layout="crema-d", constants=STATED)
    found = atlas.listener_figures(table, shared / "listeners/crema-d-votes.csv")
    assert found.figures.fleiss_kappa.mean == pytest.approx(0.278, abs=0.001)
    lens = found.tables["lens"].set_index(["emotion", "figure"])["mean"]
    assert lens["anger", "cues_to_heard"] == pytest.approx(0.66, abs=0.005)
