import pytest

from registry.catalog.shipped import load_listings
from registry.core import storage
from registry.intake.models import Submission
from registry.intake.review import decisions
from tests.support.corpora import ELIGIBLE, SHEET, four_clips
from tests.support.pipeline import drafted, published, submitted

PAGES = [
    "",
    "facts/",
    "files/",
    "annotations/",
    "terms/",
    "preview/",
    "progress/",
    "problems.csv",
    "clips/0.flac",
]


@pytest.mark.slow
def test_nothing_of_a_submission_reaches_visitors_or_strangers(client, owner, stranger):
    base = submitted(owner).get_absolute_url()
    assert {client.get(base + page).status_code for page in PAGES} == {302}
    assert client.get(f"/api/v1{base}").status_code == 401
    client.force_login(stranger)
    assert {client.get(base + page).status_code for page in PAGES} == {404}
    assert client.post(base + "act/", {"action": "comment", "text": "Hello"}).status_code == 404
    assert client.get("/api/v1/submissions/").json()["count"] == 0
    assert client.get("/corpora/simulated/").status_code == 404
    assert {client.get(url).status_code for url in ("/review/", "/review/log/", "/jobs/")} == {403}
    assert client.post("/jobs/refit/").status_code == 403


def test_a_reviewer_does_not_see_a_draft(client, owner, reviewer):
    draft = drafted(owner)
    client.force_login(reviewer)
    assert client.get(draft.get_absolute_url()).status_code == 404
    for url in ("/review/", "/review/log/", "/admin/intake/event/", "/admin/intake/submission/"):
        assert "simulated" not in client.get(url).text.lower()


@pytest.mark.parametrize(
    ("asked", "status", "part"),
    [
        ("", 200, slice(None)),
        ("bytes=10-19", 206, slice(10, 20)),
        ("bytes=100-", 206, slice(100, None)),
        ("bytes=-5", 206, slice(-5, None)),
        ("bytes=999999-", 416, slice(0)),
    ],
)
def test_a_player_can_seek(client, owner, asked, status, part):
    submission = submitted(owner)
    copy = storage.read(storage.read_table(submission.tables["recordings"])["copy"][0])
    client.force_login(owner)
    reply = client.get(f"{submission.get_absolute_url()}clips/0.flac", headers={"Range": asked})
    assert (reply.status_code, reply.getvalue()) == (status, copy[part])


@pytest.mark.slow
def test_users_text_stays_text(client, owner, reviewer):
    markup = "<script>alert(1)</script>"
    files = four_clips() | {"sheet.csv": SHEET.replace("01", markup) + "=cmd(),x,f,anger\n"}
    corpus = published(
        owner,
        reviewer,
        files,
        facts=ELIGIBLE | {"name": markup, "emotions": [markup], "sources": [markup]},
    )
    submission = Submission.objects.get()
    client.force_login(reviewer)
    for url in ("/corpora/", corpus.get_absolute_url(), submission.get_absolute_url(), "/review/"):
        page = client.get(url).text
        assert "&lt;script&gt;" in page
        assert markup not in page


@pytest.mark.slow
def test_the_valid_part_of_the_facts_is_saved_and_only_where_it_differs(client, owner):
    load_listings()
    client.force_login(owner)
    url = client.post("/corpora/nemo/correction/").url
    form = client.get(url).context["form"]
    typed = {field.name: "" if field.value() is None else field.value() for field in form}
    reply = client.post(url, typed | {"validated": "yes", "countries": "Polska", "hours": ""})
    assert "“Polska” is not known" in reply.text
    assert Submission.objects.get().facts == {"validated": True, "hours": None}


@pytest.mark.slow
def test_the_review_page_shows_the_differences_from_the_last_version(client, owner, reviewer):
    published(owner, reviewer, facts=ELIGIBLE | {"year": 2001})
    submission = submitted(owner, four_clips(seed=2), facts={"year": 2002})
    client.force_login(reviewer)
    page = client.get(submission.get_absolute_url()).text
    assert "2 added, 2 removed, 2 annotated differently, 0 unchanged." in page
    assert '<th scope="row">Year</th><td>2001</td><td>2002</td>' in page


def test_a_rejected_submission_opens_with_that(owner, reviewer, client):
    submission = submitted(owner, kind="listing")
    decisions.reject(submission, by=reviewer, revision=submission.revision, text="No.")
    client.force_login(owner)
    page = client.get(submission.get_absolute_url()).text
    assert page.index("have rejected it") < page.index("no problems")
