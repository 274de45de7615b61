"""The reports, revisions and jobs that earlier versions stored still serve."""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from registry.intake import drafting
from registry.intake.models import Upload
from tests.support.corpora import four_clips, zipped
from tests.support.migrations import migrate
from tests.support.pipeline import drafted, hand_in
from tests.support.processes import Installation

pytestmark = pytest.mark.slow

SAMPLES = sorted((Path(__file__).parents[2] / "data").glob("*.zip"))
OPEN_AND_APPROVE = """
import json
from django.urls import reverse
from registry.installation import prepare
from registry.intake import reports
from tests.support.analyses import signed_in
from tests.support.pipeline import work

admin = prepare()
pages = set()
for one in Submission.objects.exclude(owner=None):
    for step in ("", "annotations/", "edits/"):
        reply = signed_in(one.owner).get(f"/submissions/{one.pk}/{step}", follow=True)
        pages.add(reply.status_code)
waiting = Submission.objects.get(slug="waiting")
decision = {"action": "approve", "revision": "REVISION"}
signed_in(admin).post(reverse("submission-act", args=[waiting.pk]), decision)
work()
waiting.refresh_from_db()
compared = Submission.objects.filter(tables__has_key="beside")
print(json.dumps({
    "pages": sorted(pages),
    "state": waiting.state,
    "report": waiting.report,
    "lost_jobs": [one.slug for one in compared if not reports.last_job(one)],
}))
"""


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_waiting_submission_opens_and_is_approved_by_its_old_revision(sample, tmp_path):
    earlier = Installation(tmp_path / "earlier", {"ALLOWED_HOSTS": "testserver"})
    zipfile.ZipFile(sample).extractall(earlier.home)
    with closing(sqlite3.connect(earlier.home / "atlas.sqlite3")) as database:
        query = "SELECT revision, report FROM intake_submission WHERE slug = 'waiting'"
        revision, stored = database.execute(query).fetchone()
    script = OPEN_AND_APPROVE.replace("REVISION", revision)

    *_mails, last_line = earlier.run("shell", "-v0", "-c", script).stdout.splitlines()
    found = json.loads(last_line)

    assert (found["pages"], found["state"], found["lost_jobs"]) == ([200], "published", [])
    assert [problem.pop("code") for problem in found["report"]["problems"]] == ["possible_repeat"]
    assert found["report"] == json.loads(stored)


def test_a_problem_that_an_upload_stored_without_a_code_reaches_the_next_report(owner):
    draft = hand_in(drafted(owner, {"c.zip": zipped(four_clips() | {"more.zip": b""})}))
    expected = draft.report["problems"]
    [problem] = Upload.objects.get().problems
    del problem["code"]
    Upload.objects.update(problems=[problem])

    migrate("intake", "0009_problem_codes")

    drafting.retract(draft, by=owner)
    assert hand_in(draft).report["problems"] == expected
    assert "nested_archive" in {group["code"] for group in expected}
