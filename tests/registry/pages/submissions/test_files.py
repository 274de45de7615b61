import tracemalloc

import pytest

from registry.intake.models import Submission
from tests.support.corpora import four_clips, zipped
from tests.support.pipeline import DECLARED, drafted, hand_in, stored, work

ARCHIVE = zipped(four_clips())
SIZE = len(ARCHIVE)


class Sender:
    def __init__(self, client, submission):
        self.client = client
        self.url = f"/api/v1/submissions/{submission.pk}/uploads/"

    def announce(self, path="c.zip", size=SIZE, stamp="1"):
        return self.client.post(
            self.url, [{"path": path, "size": size, "stamp": stamp}], "application/json"
        )

    def put(self, upload, offset, content):
        return self.client.put(f"{self.url}{upload['id']}/{offset}/", content)


@pytest.fixture
def draft(owner):
    return drafted(owner, {})


@pytest.fixture
def sender(client, draft):
    client.force_login(draft.owner)
    return Sender(client, draft)


def test_an_upload_resumes_and_ignores_chunks_that_are_repeated_or_early(sender, draft):
    [upload] = sender.announce().json()
    for offset in (0, 0, 60_000, 30_000):
        sender.put(upload, offset, ARCHIVE[offset : offset + 30_000])
    assert "Choose the file again" in hand_in(draft).report["problems"][0]["message"]

    assert sender.announce().json()[0]["received"] == 60_000
    assert sender.put(upload, 60_000, ARCHIVE[60_000:]).json()["received"] == len(ARCHIVE)
    assert hand_in(draft).report["measured"]["n_recordings"] == 4
    assert len(stored(f"{draft.folder}/files")) == 4 + 4 + 1  # clips, their copies, the sheet


def test_a_changed_file_starts_afresh(sender):
    sender.put(sender.announce().json()[0], 0, ARCHIVE[:100])
    assert sender.announce(stamp="2").json()[0]["received"] == 0
    assert stored() == []


def test_what_is_past_a_limit_is_refused_before_it_is_sent(sender, settings):
    settings.UPLOAD_CHUNK_BYTES = 1000
    assert "limit of 50 GB" in sender.announce(size=51 * 10**9).json()["detail"]
    assert "limit of 500 MB" in sender.announce("s.csv", 501 * 10**6).json()["detail"]
    assert "leads outside" in sender.announce("../c.zip").json()["detail"]
    assert sender.announce("folder/.DS_Store").json() == []
    [upload] = sender.announce(size=1500).json()
    assert "at most 1,000 bytes" in sender.put(upload, 0, bytes(1001)).json()["detail"]
    assert "longer than was announced" in sender.put(upload, 900, bytes(700)).json()["detail"]
    assert stored() == []


def test_no_audio_is_taken_with_a_feature_table(client, owner):
    client.force_login(owner)
    assert (
        "no audio leaves"
        in Sender(client, drafted(owner, {}, kind="table")).announce().json()["detail"]
    )


@pytest.mark.slow
def test_a_large_member_passes_through_unpacking_in_little_memory(sender, draft):
    archive = zipped({"zeros.wav": bytes(200 * 10**6)})
    sender.put(sender.announce(size=len(archive)).json()[0], 0, archive)
    tracemalloc.start()
    hand_in(draft)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 * 10**6
    assert draft.uploads.get().files.get().size == 200 * 10**6


@pytest.mark.slow
def test_a_corpus_is_submitted_and_approved_through_the_api(client, owner, reviewer):
    def post(path, body):
        return client.post(f"/api/v1/submissions/{path}", body, "application/json")

    client.force_login(owner)
    fields = {
        "slug": "mine",
        "kind": "audio",
        "facts": {"name": "Mine", "languages": "Farsi"},
    } | DECLARED
    assert "not known" in post("", fields | {"facts": {"countries": "Korea"}}).json()["detail"]
    assert post("", fields | {"state": "published"}).json()["state"] == "draft"
    submission = Submission.objects.get()
    sender = Sender(client, submission)
    sender.put(sender.announce().json()[0], 0, ARCHIVE)
    assert post(f"{submission.pk}/submit/", {}).json()["state"] == "checking"
    work()

    client.force_login(reviewer)
    [seen] = client.get("/api/v1/submissions/").json()["results"]
    assert post(f"{submission.pk}/approve/", {"revision": "other"}).status_code == 409
    assert (
        post(f"{submission.pk}/approve/", {"revision": seen["revision"]}).json()["state"]
        == "approved"
    )
    work()
    submission.refresh_from_db()
    assert submission.corpus.version.languages == ["fa"]


@pytest.mark.slow
def test_single_files_in_several_chunks_or_in_none_are_whole(sender, draft):
    for name, given in (four_clips() | {"d.wav": b""}).items():
        content = given.encode() if isinstance(given, str) else given
        [upload] = sender.announce(f"folder/{name}", len(content)).json()
        for offset in range(0, len(content), 9000):
            sender.put(upload, offset, content[offset : offset + 9000])
    report = hand_in(draft).report
    assert report["measured"]["n_recordings"] == 3
    assert [problem["message"] for problem in report["problems"]] == [
        "The file is empty. It is left out."
    ]


@pytest.mark.parametrize(("header", "status"), [("a\0", 400), ("a\ud800", 400), (r"a\u0000", 200)])
def test_a_key_that_is_not_text_is_refused(sender, draft, header, status):
    change = {"reading": {"columns": {header: "file"}}}
    reply = sender.client.patch(f"/api/v1/submissions/{draft.pk}/", change, "application/json")
    assert reply.status_code == status
