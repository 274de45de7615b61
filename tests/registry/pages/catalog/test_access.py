import io
import zipfile

import pytest
from django.core import mail
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analysis.base.errors import InputError
from registry.catalog import grants
from registry.catalog.models import AccessRequest
from registry.intake.owners import owner_actions
from tests.support.analyses import signed_in
from tests.support.corpora import ELIGIBLE, clips, feature_table, table_file
from tests.support.forms import decide_at_once
from tests.support.pipeline import published, stored, submitted, work

pytestmark = pytest.mark.slow

MARKER = "zqmarker"
API = "/api/v1/corpora/simulated"
PAGE = "/corpora/simulated/"
ROWS = [
    f"{API}/recordings/",
    "/api/v1/combined.csv?corpus=simulated.1",
    "/api/v1/combined.zip?corpus=simulated",
]
ROWS += [f"{API}/export/{kind}/" for kind in ("csv", "parquet", "audformat", "croissant")]
AUDIO = f"{API}/recordings/0/audio/"
PUBLIC = """/ /corpora/ /corpora.csv /corpora/simulated/ /corpora/simulated/citation.bib /coverage/
/compare/?corpus=simulated /combine/ /combine/?corpus=simulated.1 /feed.xml /sitemap.xml
/api/v1/corpora/ /api/v1/corpora/simulated/ /api/v1/releases/""".split()


@pytest.fixture
def corpus(owner, reviewer):
    sheet = f"file,speaker,sex,emotion,transcript\n{MARKER}.wav,{MARKER},f,anger,{MARKER}\n"
    return published(owner, reviewer, clips(f"{MARKER}.wav") | {"s.csv": sheet})


def set_access(corpus, audio, table, agreement=""):
    owner_actions.set_access(
        corpus, by=corpus.owner, audio_access=audio, table_access=table, agreement=agreement
    )


def opens(client):
    """Whether the rows, by every route alike, and the audio are open."""
    [rows] = {client.get(url).status_code for url in ROWS}
    return rows == 200, client.get(AUDIO, headers={"Accept": "audio/*"}).status_code == 200


def test_no_public_page_holds_a_closed_row_or_anything_of_a_submission(client, corpus, owner):
    submitted(owner, slug=MARKER, facts=ELIGIBLE | {"name": MARKER})
    for url in PUBLIC:
        reply = client.get(url)
        assert reply.status_code == 200
        assert MARKER.encode() not in reply.getvalue(), url
    assert client.get("/corpora/simulated/recordings/").status_code == 403


@pytest.mark.parametrize("audio", ["never", "request", "open"])
@pytest.mark.parametrize("table", ["never", "request", "open"])
def test_one_rule_guards_every_route(client, corpus, stranger, reviewer, audio, table):
    set_access(corpus, "request", "request")
    asked = grants.ask(corpus, by=stranger, purpose="Research.", accepted=corpus.agreement_digest)
    set_access(corpus, audio, table)
    public = (table == "open", audio == "open")
    assert opens(client) == public
    page = client.get("/corpora/simulated/recordings/")
    assert (page.status_code == 200, MARKER in page.text) == (any(public), public[0])

    client.force_login(stranger)
    assert opens(client) == public
    set_access(corpus, "request", "request")  # else there is nothing to grant
    grants.decide(asked, by=corpus.owner, grant=True)
    set_access(corpus, audio, table)
    assert opens(client) == (table != "never", audio != "never")
    grants.decide(asked, by=corpus.owner, grant=False)
    assert opens(client) == public
    for person in (corpus.owner, reviewer):
        client.force_login(person)
        assert opens(client) == (True, True)


def test_withdrawal_closes_everything_even_to_the_owner(client, corpus):
    set_access(corpus, "open", "open")
    owner_actions.withdraw(corpus, by=corpus.owner, reason="Consent was revoked.")
    client.force_login(corpus.owner)
    assert {client.get(url).status_code for url in (*ROWS, AUDIO)} == {403, 404}
    for url in ("/corpora/simulated/", f"{API}/"):
        reply = client.get(url)
        assert (reply.status_code, "Consent was revoked." in reply.text) == (410, True)


def test_a_request_accepts_the_agreement_that_was_shown_and_only_the_owner_decides(
    corpus, stranger
):
    with pytest.raises(InputError, match="not given out"):
        grants.ask(corpus, by=stranger, purpose="Research.", accepted=corpus.agreement_digest)
    shown = corpus.agreement_digest
    set_access(corpus, "request", "never", "Do not pass it on.")
    with pytest.raises(InputError, match="has changed"):
        grants.ask(corpus, by=stranger, purpose="Research.", accepted=shown)
    asked = grants.ask(corpus, by=stranger, purpose="Research.", accepted=corpus.agreement_digest)
    with pytest.raises(PermissionDenied):
        grants.decide(asked, by=stranger, grant=True)
    grants.decide(asked, by=corpus.owner, grant=True)
    assert asked.agreement == "Do not pass it on."
    assert [message.to for message in mail.outbox[-2:]] == [[corpus.owner.email], [stranger.email]]


def test_a_token_acts_as_its_person_until_it_is_revoked(client, corpus):
    program = type(client)()
    client.force_login(corpus.owner)
    token = client.post("/token/", {"action": "create"}).context["created"]
    header = {"Authorization": f"Token {token.key}"}
    bundle = program.get(f"{API}/export/audformat/", headers=header).getvalue()
    names = zipfile.ZipFile(io.BytesIO(bundle)).namelist()
    assert len([name for name in names if name.startswith("audio/clip-")]) == 1
    assert [
        job["kind"] for job in program.get("/api/v1/jobs/", headers=header).json()["results"]
    ] == ["intake.publish"]
    client.post("/token/", {"action": "revoke"})
    assert program.get(AUDIO, headers=header).status_code == 401


def test_the_schema_validates_without_a_warning(tmp_path):
    call_command(
        "spectacular", "--validate", "--fail-on-warn", "--file", str(tmp_path / "schema.yaml")
    )
    assert "/api/v1/corpora/{slug}/recordings/" in (tmp_path / "schema.yaml").read_text()


def test_the_number_of_queries_does_not_grow_with_the_rows(client, owner, reviewer):
    def add(slug, rows):
        table = feature_table(rows, rows).assign(speaker=lambda own: own.index % (rows // 2))
        published(
            owner,
            reviewer,
            {"t.csv": table_file(table)},
            slug=slug,
            kind="table",
            table_access="open",
        )

    def queries():
        pages = [
            *PUBLIC,
            "/corpora/simulated/recordings/",
            f"{API}/recordings/",
            "/review/",
            "/review/log/",
        ]
        pages += ["/submissions/", "/jobs/", "/api/v1/submissions/", "/api/v1/jobs/"]
        counts = {}
        for url in pages:
            with CaptureQueriesContext(connection) as made:
                client.get(url).getvalue()
            counts[url] = len(made)
        return counts

    client.force_login(reviewer)
    add("simulated", 8)
    few = queries()
    for slug in ("simulated", "second", "third"):
        add(slug, 40)
    assert queries() == few


@pytest.fixture
def offered(owner, reviewer):
    """Return a corpus whose rows are given on request."""
    return published(owner, reviewer, table_access="request", agreement="Be kind.")


def ask(offered, person):
    return grants.ask(offered, by=person, purpose="x", accepted=offered.agreement_digest)


def test_an_owner_is_told_of_a_request_and_a_grant_ends_with_the_offer(
    offered, owner, stranger, client
):
    refusal = client.get(f"{PAGE}recordings/")
    assert (refusal.status_code, f"{PAGE}ask/" in refusal.text) == (403, True)
    assert f"?next={PAGE}recordings/" in refusal.text
    asked = ask(offered, stranger)
    client.force_login(owner)
    assert "waits for your answer" in client.get("/coverage/").text
    grants.decide(asked, by=owner, grant=True)
    assert "waits for your answer" not in client.get("/coverage/").text
    client.force_login(stranger)
    assert "have been granted" in client.get(PAGE).text
    owner_actions.set_access(offered, by=owner, table_access="never")
    assert "has closed the corpus since" in client.get(PAGE).text


def test_audio_on_request_is_not_offered_where_there_is_none(owner, reviewer, client):
    files = {"t.csv": table_file(feature_table(rows=8))}
    published(owner, reviewer, files, kind="table", audio_access="request")
    assert "Ask for access" not in client.get(PAGE).text


def test_new_terms_must_be_accepted_anew(offered, owner, stranger, client):
    form = {"purpose": "A thesis", "accept": "on", "agreement": offered.agreement_digest}
    owner_actions.set_access(offered, by=owner, agreement="Pay.")
    client.force_login(stranger)
    page = client.post(f"{PAGE}ask/", form).text
    assert ("has changed" in page, "A thesis" in page, " checked" in page) == (True, True, False)


def test_a_withdrawn_corpus_keeps_its_reason_and_grants_nothing(offered, owner, stranger, client):
    asked = ask(offered, stranger)
    owner_actions.withdraw(offered, by=owner, reason="Consent was revoked.")
    client.force_login(owner)
    client.post(f"{PAGE}requests/{asked.pk}/", {"action": "grant"})
    assert offered.requests.get().state == "asked"
    assert "since been withdrawn" in client.get(owner.submissions.get().get_absolute_url()).text
    assert "Withdraw the corpus" not in client.get(f"{PAGE}manage/").text
    assert (
        "Consent was revoked."
        in client.post(f"{PAGE}manage/", {"action": "delete_audio"}, follow=True).text
    )
    work()
    assert not [name for name in stored() if name.endswith(".flac")]


def test_a_request_is_not_both_granted_and_refused(offered, owner, reviewer, stranger, mailoutbox):
    asked = grants.ask(offered, by=stranger, purpose="A study", accepted=offered.agreement_digest)
    mailoutbox.clear()
    path = f"/corpora/simulated/requests/{asked.pk}/"
    assert decide_at_once([owner, reviewer], path, ["grant", "refuse"], "asked") == 1
    assert len(mailoutbox) == 1
    state = AccessRequest.objects.get().state
    assert f'name="seen" value="{state}"' in signed_in(owner).get("/corpora/simulated/manage/").text


def test_an_old_page_does_not_reopen_what_another_manager_has_closed(offered, owner, reviewer):
    client = signed_in(owner)
    page = client.get("/corpora/simulated/manage/")
    form = {"action": "access", "audio_access": "never", "table_access": "request"}
    form |= {"agreement": "Cite us.", "seen": page.context["terms_digest"]}
    owner_actions.set_access(offered, by=reviewer, table_access="never")
    assert "since you opened" in client.post("/corpora/simulated/manage/", form, follow=True).text
    offered.refresh_from_db()
    assert offered.table_access == "never"

    form["seen"] = client.get("/corpora/simulated/manage/").context["terms_digest"]
    assert "Access is changed" in client.post("/corpora/simulated/manage/", form, follow=True).text
