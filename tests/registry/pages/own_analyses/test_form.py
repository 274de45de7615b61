import io

import pandas as pd
import pytest

from analysis.models.notation import parse
from analysis.release.disclosure.few_speakers import ClosedCorpora
from analysis.release.disclosure.thin_cells import sets_few_apart
from analysis.release.disclosure.totals import Restriction
from analysis.release.gathering import gather
from registry.own_analyses import sources
from tests.support.analyses import analysed, ask, checked_table, signed_in, started
from tests.support.corpora import feature_table, table_file
from tests.support.pipeline import published, work
from tests.support.rated_tables import rating_sheet

pytestmark = pytest.mark.slow

EMOTIONS = ("neutral", "anger", "sadness")


@pytest.fixture
def person(owner, reviewer, stranger):
    """A user to whom the rows of the corpus alpha are open."""
    files = {"t.csv": table_file(feature_table(0, 108, EMOTIONS))}
    published(owner, reviewer, files, "alpha", "table", table_access="open")
    return stranger


@pytest.mark.parametrize(
    ("setting", "value", "limit"),
    [
        ("MAX_ANALYSIS_MINUTES", 0.01, "the limit of 0.01 minutes of work"),
        ("MAX_ANALYSIS_BYTES", 10**9, "the limit of 1 GB of memory"),
    ],
)
def test_the_form_and_the_worker_refuse_in_the_same_words(person, settings, setting, value, limit):
    waiting = started(person, corpus=["alpha"], title="before the limit was lowered")
    setattr(settings, setting, value)
    obstacle = ask(person, corpus=["alpha"], start="").context["form"].forecast.obstacle
    work("analysis")
    waiting.refresh_from_db()
    assert limit in obstacle
    assert waiting.error == obstacle
    assert person.analyses.count() == 1


def test_terms_are_counted_before_any_is_read(person):
    assert "Tick up to 16 terms" in ask(person, corpus=["alpha"], terms=["duration"] * 4000).text


def test_a_wide_speaker_sheet_is_not_copied_to_every_recording(person):
    table = feature_table(7, 108, EMOTIONS)
    names = [f"item{number}" for number in range(300)]
    lines = [["speaker", *names], *([f"p{n}", *[str(n)] * len(names)] for n in range(4))]
    draft = checked_table(person, table, speakers="\n".join(map(",".join, lines)))
    held = sources.collection_of([sources.Source(draft).data], ["Item299"], with_features=False)
    assert list(held.rows.filter(like="item")) == [*names[:20], "item299"]

    def obstacle(formula):
        reply = ask(person, corpus=[f"Draft-{draft.pk}"], formulas=formula)
        return reply.context["form"].forecast.obstacle

    assert obstacle("emotion ~ RC1 + item299") == ""
    assert "the limit is 50" in obstacle(f"emotion ~ (1 | {':'.join(names)})")


def test_a_formula_can_name_what_listeners_heard_and_how_they_rated_it(person):
    table = feature_table(7, 108, EMOTIONS)
    drafts = [
        checked_table(person, table, name, ratings=rating_sheet(table, count))
        for name, count, table in (("Two", 2, table), ("Six", 6, feature_table(8, 108, EMOTIONS)))
    ]
    two, six = (f"Draft-{draft.pk}" for draft in drafts)

    def forecast(formula, *corpora):
        reply = ask(person, corpus=corpora, formulas=formula, predictors="reference")
        return reply.context["form"].forecast

    heard = forecast("heard ~ pitch + (1 | speaker)", two)
    votes = pd.read_csv(io.StringIO(rating_sheet(table, 2)))
    ties = (votes.emotion_rater901 != votes.emotion_rater902).sum()
    assert (heard.obstacle, heard.pool.corpora[0].left_out) == ("", {"heard unknown": ties})
    assert "have heard, hit_rate, mean_arousal" in forecast("mean_valence ~ pitch", two).obstacle
    assert "Take a corpus that came with ratings" in forecast("heard ~ pitch", "alpha").obstacle
    both = forecast("mean_arousal ~ pitch", two, six)
    assert any("If their scales differ" in caution for caution in both.cautions)

    held = sources.collection_of([sources.Source(d).data for d in drafts], ["mean_arousal"])
    rows = gather(both.specification, held).rows
    assert rows.groupby("emotion").mean_arousal.mean().round().tolist() == [4, 2, 2]

    def is_withheld(slug):
        closed = ClosedCorpora({slug: Restriction.NONE}, frozenset(), fewest=3)
        return sets_few_apart(parse("mean_arousal ~ RC1"), rows.assign(RC1=0.0), closed)

    assert (is_withheld(two), is_withheld(six)) == (True, False)


def test_an_analysis_of_a_rating_finds_the_planted_difference(person):
    table = feature_table(7, 108, EMOTIONS)
    draft = checked_table(person, table, "Six", ratings=rating_sheet(table))
    formulas = "rated: mean_arousal ~ emotion + (1 | speaker)\nvoted: heard ~ pitch"
    choices = {"models": [], "formulas": formulas, "predictors": "reference"}
    analysis = analysed(person, corpus=[f"Draft-{draft.pk}"], **choices)
    fits = analysis.release.results().outcome_fits
    means = {row.value: row.mean for row in fits["rated"].means}
    assert means == pytest.approx({"neutral": 2, "anger": 4, "sadness": 2}, abs=0.3)
    assert "voted" in fits
    assert "mean_arousal" in signed_in(person).get(analysis.results_url).text
