import pytest

from analysis.base.errors import UnfittableError
from analysis.models.scoring import score
from analysis.release.gathering import gather
from registry import outlook
from registry.analyses import pool, refitting
from tests.support.analyses import signed_in
from tests.support.corpora import feature_table, table_file
from tests.support.pages import words
from tests.support.pipeline import publish, published, submitted

pytestmark = pytest.mark.slow


def table(**options):
    return {"t.csv": table_file(feature_table(**options))}


def test_the_warning_gives_the_cause_for_which_the_refit_then_fails(owner, reviewer):
    first = submitted(owner, table(rows=96), kind="table")
    cause = "The factors need at least 100 recordings, and there are 96."
    page = signed_in(reviewer).get(first.get_absolute_url())
    assert f"After approval, the refit will fail. {cause}" in words(page)
    publish(first, reviewer, refit=False)
    specification = refitting.specify()
    gathered = gather(specification, pool.collection_of(pool.held_versions()))
    with pytest.raises(UnfittableError, match=cause):
        score(specification, gathered)

    second = submitted(owner, table(seed=1, rows=8), "second", kind="table")
    assert outlook.refit_warning(second) == ""
    replacement = submitted(owner, table(emotions=("fear", "anger")), kind="table")
    assert "There is no neutral recording" in outlook.refit_warning(replacement)


def test_a_correction_that_empties_the_pool_is_warned_of(owner, reviewer):
    published(owner, reviewer, table(rows=8), kind="table")
    assert outlook.refit_warning(submitted(owner, kind="listing", facts={"year": 2001})) == ""
    correction = submitted(owner, kind="listing", facts={"population": "children"})
    assert "No corpus would be left" in outlook.refit_warning(correction)
