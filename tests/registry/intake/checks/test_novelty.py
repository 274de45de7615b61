"""A new version must change something."""

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command

from registry.catalog.models import Corpus, Recording
from registry.intake import drafting, mending
from registry.intake.models import State, Submission
from tests.support.corpora import ELIGIBLE, feature_table, table_file
from tests.support.pipeline import DECLARED, drafted, hand_in, published, work

pytestmark = pytest.mark.slow

TABLE = feature_table(rows=8)
FILES = {
    "t.csv": table_file(TABLE),
    "people.csv": "speaker,age,dialect\np0,30,north\n",
    "votes.csv": "file,rater,valence\n0.wav,x,1\n",
}


def test_the_same_audio_is_sent_back_until_its_terms_differ(owner, reviewer):
    draft = mending.start_from_last(published(owner, reviewer), by=owner, **DECLARED)
    work()
    draft.refresh_from_db()
    assert not draft.has_errors
    assert hand_in(draft).state == State.DRAFT
    assert "are those of version 1" in draft.report["problems"][0]["message"]
    drafting.edit(draft, by=owner, table_access="open")
    assert hand_in(draft).state == State.SUBMITTED


def test_any_one_difference_is_enough(owner, reviewer):
    published(owner, reviewer, FILES, kind="table")

    def state(files, **values):
        draft = hand_in(drafted(owner, FILES | files, kind="table", **values))
        if (reached := draft.state) == State.SUBMITTED:
            drafting.retract(draft, by=owner)
        drafting.discard(draft, by=owner)
        return reached

    assert state({}) == State.DRAFT
    assert state({"votes.csv": "rater;file;valence\nx;0.wav;1\n"}) == State.DRAFT
    differing = [
        state({}, facts=ELIGIBLE | {"year": 2001}),
        state({}, reading={"constants": {"valence_scale": "1..5"}}),
        state({}, reading={"recording_edits": {"0.wav": {"emotion": "fear"}}}),
        state({"people.csv": FILES["people.csv"].replace("north", "south")}),
        state({"votes.csv": FILES["votes.csv"].replace("x,1", "x,2")}),
        state({"t.csv": table_file(feature_table(seed=1, rows=8))}),
    ]
    assert differing == [State.SUBMITTED] * 6


@pytest.mark.parametrize(
    "change",
    [
        lambda: Recording.objects.filter(position=0).update(transcript="as an older reader had it"),
        lambda: default_storage.delete(Recording.objects.first().audio.name),
    ],
    ids=["another reading", "a lost clip"],
)
def test_the_same_files_count_if_what_we_hold_differs(owner, reviewer, change):
    published(owner, reviewer)
    change()
    assert hand_in(drafted(owner)).state == State.SUBMITTED


def test_repeating_an_import_succeeds_and_adds_no_version(reviewer, tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(FILES["t.csv"])
    command = ["import_corpus", path, "--slug", "mine", "--approve", "--no-refit"]
    call_command(*command)
    call_command(*command)
    assert "Nothing differs from mine, version 1" in capsys.readouterr().out
    assert Submission.objects.count() == 1
    call_command(*command, "--override-eligibility", "It is acted.")
    assert Corpus.objects.get(slug="mine").version.override_reason == "It is acted."
