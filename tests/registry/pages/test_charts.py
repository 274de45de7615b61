"""What holds for the charts of all pages. A browser test saves one of each kind."""

import pytest

from analysis.stats.trees import Join, Leaf
from registry.pages.findings.charts import dendrograms, estimates
from registry.pages.findings.views import PAGES
from tests.support.charts import checked_charts, table
from tests.support.pipeline import follow_with_copy


def origins(charts):
    return {(chart["usermeta"]["credit"], chart["usermeta"]["stem"]) for chart in charts}


def on_every_page(client, key):
    addresses = ["/", *(f"/releases/{key}/{page}/" for page in [*PAGES, "emotions/anger"])]
    return [chart for address in addresses for chart in checked_charts(client.get(address))]


def test_every_chart_of_the_reference_has_its_table_and_names_the_release(db, client):
    charts = on_every_page(client, "reference")
    assert len(charts) > 50
    assert origins(charts) == {("Prosody Atlas, The reference release", "release-reference")}


@pytest.mark.slow
def test_every_chart_of_a_sites_release_has_its_table_and_is_labelled_as_simulated(release, client):
    follow_with_copy(release)
    charts = on_every_page(client, 2)
    assert len(charts) > 50
    assert origins(charts) == {("Prosody Atlas, Release 2 (simulated data)", "simulated-release-2")}


def test_a_corpus_page_names_the_release_only_on_the_chart_that_is_from_it(release, client):
    *own, departures = checked_charts(client.get("/corpora/beta/"))
    assert origins(own) == {
        ("Prosody Atlas, BETA, version 1 (simulated data)", "simulated-beta-version-1")
    }
    assert departures["usermeta"]["stem"] == "simulated-release-1"
    assert table(own[0]) == [
        {"emotion": emotion, "recordings": 36} for emotion in ("neutral", "anger", "sadness")
    ]


def test_a_chart_with_figures_that_the_public_lacks_is_named_so(release, client, admin, settings):
    settings.MIN_PUBLIC_SPEAKERS = 7
    client.force_login(admin)
    ((credit, stem),) = origins(checked_charts(client.get("/releases/1/reliability/")))
    assert credit.endswith(", not public")
    assert stem == "not-public-simulated-release-1"
    for slug, start in {"alpha": "simulated-alpha", "beta": "not-public-simulated-beta"}.items():
        chart, *_ = checked_charts(client.get(f"/corpora/{slug}/"))
        assert chart["usermeta"]["stem"] == f"{start}-version-1"


def test_a_table_has_the_lines_that_are_drawn_behind_the_points():
    rows = [{"label": "A", "mean": 0.6, "low": 0.5, "high": 0.7}]
    band = {"mean": 0.4, "low": 0.3, "high": 0.45}
    chart = estimates.intervals(rows, "T", "recall", layout=".0%", band=band, line=0.2, of="corpus")
    assert table(chart) == [
        {
            "corpus": "A",
            "recall (1 = 100%)": 0.6,
            "low end of the 89% credible interval": 0.5,
            "high end of the 89% credible interval": 0.7,
            "global slope": 0.4,
            "low end of the global slope’s interval": 0.3,
            "high end of the global slope’s interval": 0.45,
            "chance": 0.2,
        }
    ]


def test_a_forest_says_what_its_caller_says_of_the_intervals_and_explains_its_mark():
    row = {"corpus": "a", "label": "A †", "emotion": "fear", "mean": 2, "low": 1, "high": 3}
    chart = estimates.forest([row], "T", "dB", "Intervals are over corpora.")
    assert chart["usermeta"]["note"] == (
        "Intervals are over corpora. † marks a corpus that is not in the paper’s models."
    )
    assert list(table(chart)[0])[:3] == ["corpus", "emotion", "estimate (dB)"]


def test_the_table_of_a_tree_lists_its_joins():
    pair = Join(distance=0.2, branches=[Leaf(name="a"), Leaf(name="b")])
    tree = Join(distance=0.7, branches=[pair, Leaf(name="c")])
    assert table(dendrograms.dendrogram(tree, str.upper, "T", "distance")) == [
        {"one branch": "A", "the other branch": "B", "distance": pytest.approx(0.2)},
        {"one branch": "A; B", "the other branch": "C", "distance": pytest.approx(0.7)},
    ]
