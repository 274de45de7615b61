"""The site, the commands and Python get the same input, and must agree."""

import io
import json

import pandas as pd
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

import prosody_atlas
from analysis.features import egemaps
from analysis.reading.options import Reading
from registry.intake import drafting
from registry.intake.corpus_data import of_draft
from tests.support.analyses import signed_in
from tests.support.corpora import (
    SHEET,
    clips,
    feature_table,
    four_clips,
    table_file,
    write_files,
    zipped,
)
from tests.support.pipeline import drafted, work

pytestmark = pytest.mark.slow

NAMED = {"name": "mine"}
PATTERN = "{speaker}/{emotion}"


def broken_clip():
    return {"c.zip": zipped(four_clips() | {"b.wav": "broken"})}


def two_archives_with_one_name():
    first = clips("s1/anger.wav", "s1/neutral.wav")
    second = clips("s1/anger.wav", "s2/neutral.wav", seed=5)
    return {"a.zip": zipped(first), "b.zip": zipped(second)}


def features_only():
    return {"t.csv": table_file(feature_table())}


def no_annotations():
    return {"c.zip": zipped(clips("one.wav", "two.wav"))}


def no_speakers():
    return {"t.csv": table_file(feature_table().drop(columns="speaker"))}


def misspelt_label():
    return {"c.zip": zipped(four_clips() | {"sheet.csv": SHEET.replace("anger", "angr")})}


class Input:
    """One corpus, as each entry point is given it."""

    def __init__(self, folder, files, pattern="", facts=NAMED):
        self.files = files
        self.path, *self.sheets = (write_files(folder, files) / name for name in files)
        self.pattern = pattern
        self.facts = facts

    def command(self, name, *more):
        """Return what the command printed, and whether it failed."""
        options = [f"--sheet={sheet}" for sheet in self.sheets]
        options += [f"--set={fact}={value}" for fact, value in self.facts.items()]
        printed = io.StringIO()
        try:
            call_command(
                name, self.path, f"--pattern={self.pattern}", *options, *more, stdout=printed
            )
        except CommandError:
            return printed.getvalue(), True
        return printed.getvalue(), False

    def python(self, function):
        return function(self.path, self.sheets, pattern=self.pattern)

    def draft(self, owner):
        kind = "table" if self.path.suffix == ".csv" else "audio"
        reading = vars(Reading(pattern=self.pattern))
        draft = drafted(owner, self.files, kind=kind, facts=self.facts, reading=reading)
        drafting.check(draft, by=owner)
        work()
        draft.refresh_from_db()
        return draft


def report_of_both(given, owner):
    """Assert that the API and `check_corpus` give one report, and return it."""
    printed, has_failed = given.command("check_corpus", "--json")
    report = json.loads(printed)
    recordings = report.pop("recordings")
    draft = given.draft(owner)
    assert signed_in(owner).get(f"/api/v1/submissions/{draft.pk}/").json()["report"] == report
    assert has_failed == draft.has_errors
    return report, recordings, draft


@pytest.mark.parametrize(
    ("files", "pattern", "count"),
    [(broken_clip, "", 3), (two_archives_with_one_name, PATTERN, 4), (features_only, "", 120)],
)
def test_all_accept_the_same_recordings(files, pattern, count, owner, settings, tmp_path):
    settings.ATLAS_HOME = tmp_path
    given = Input(tmp_path / "c", files(), pattern)
    report, recordings, draft = report_of_both(given, owner)
    assert not draft.has_errors
    assert "name_collision" not in {problem["code"] for problem in report["problems"]}

    rows = given.python(prosody_atlas.read_corpus).drop(columns="corpus")
    assert len(rows) == count
    pd.testing.assert_frame_equal(of_draft(draft).rows[rows.columns], rows)
    labels = ["file", "speaker", "sex", "emotion"]
    assert pd.DataFrame(recordings)[labels].to_dict() == rows[labels].to_dict()

    imported, has_failed = given.command("import_corpus", "--slug=mine")
    assert not has_failed
    assert imported.startswith(given.command("check_corpus")[0])


@pytest.mark.parametrize(
    ("files", "code"),
    [
        (no_annotations, "missing_column"),
        (no_speakers, "missing_column"),
        (misspelt_label, "unknown_emotion"),
    ],
)
def test_all_refuse_for_the_same_reason(files, code, owner, settings, tmp_path):
    settings.ATLAS_HOME = tmp_path
    given = Input(tmp_path / "c", files())
    report, _, _ = report_of_both(given, owner)
    [error] = [problem for problem in report["problems"] if problem["severity"] == "error"]
    assert error["code"] == code

    for function in (prosody_atlas.read_corpus, prosody_atlas.extract):
        with pytest.raises(prosody_atlas.InputError) as refusal:
            given.python(function)
        assert str(refusal.value) == "{kind}, {where}: {message}".format(**error)
    for command in (["import_corpus", "--slug=mine"], ["extract_features", f"--out={tmp_path}/t"]):
        printed, has_failed = given.command(*command)
        assert (has_failed, error["message"] in printed) == (True, True)
    with pytest.raises(CommandError, match=error["kind"]):
        call_command("report_corpus", given.path)


def test_facts_that_disagree_block_the_command_as_they_block_the_site(owner, tmp_path):
    facts = NAMED | {"n_speakers": 4, "n_female": 3, "n_male": 2}
    report, _, draft = report_of_both(Input(tmp_path, features_only(), facts=facts), owner)
    assert (draft.has_errors, report["problems"][0]["code"]) == (True, "facts_disagree")


def test_all_extract_the_same_features_and_write_the_same_report(owner, tmp_path):
    given = Input(tmp_path / "c", {"c.zip": zipped(four_clips())})
    table = given.python(prosody_atlas.extract)
    draft = given.draft(owner)
    drafting.compare(draft, by=owner)
    work()
    given.command("extract_features", f"--out={tmp_path}/t.csv")
    given.command("report_corpus", f"--out={tmp_path}/report.html")

    names = egemaps.names()
    pd.testing.assert_frame_equal(of_draft(draft).features, table[names], check_exact=True)
    written = pd.read_csv(tmp_path / "t.csv", comment="#")[names].astype("float32")
    pd.testing.assert_frame_equal(written, table[names], check_exact=True)
    page = prosody_atlas.report(table, name="mine").html
    assert (tmp_path / "report.html").read_text("utf-8") == page
    address = reverse("submission-report", args=[draft.pk])
    assert signed_in(owner).get(f"{address}?download").text == page
