"""Whose a corpus is, at which address and on which terms, and what goes when it or they go."""

import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.core.management import call_command
from rest_framework.authtoken.models import Token

from analysis.base.errors import InputError
from analysis.models.specification import Specification
from analysis.release.gathering import gather
from registry.analyses import pool
from registry.catalog import grants, tables
from registry.catalog.access import shown_in_full
from registry.catalog.models import Corpus, terms_of
from registry.catalog.shipped import load_listings
from registry.core.models import Event
from registry.intake import drafting
from registry.intake.models import State, Submission
from registry.intake.owners import accounts, owner_actions
from registry.intake.review import decisions
from tests.support.corpora import ELIGIBLE, four_clips
from tests.support.pipeline import (
    DECLARED,
    drafted,
    hand_in,
    publish,
    published,
    stored,
    submitted,
    upload,
    work,
)

pytestmark = pytest.mark.slow

OPEN = {"audio_access": "open", "table_access": "open"}
CLOSED = {"audio_access": "never", "table_access": "never"}


def begun(client, by, name, seed=0):
    client.force_login(by)
    client.post("/submit/", {"name": name, "kind": "audio"})
    submission = Submission.objects.first()
    drafting.edit(submission, by=by, **DECLARED)
    upload(submission, four_clips(seed))
    return submission


def proposed(by, slug, purpose, **facts):
    return hand_in(drafting.start(by, slug, "listing", purpose, facts=facts))


def hears(client, person, submission):
    client.force_login(person)
    return client.get(f"/submissions/{submission.pk}/clips/0.flac").status_code == 200


def mails_to(outbox, person):
    return "\n".join(mail.body for mail in outbox if mail.to == [person.email])


class TestAddresses:
    def test_drafts_get_addresses_of_their_own(self, client, owner, reviewer):
        names = ["情感语音库", "Русская речь", "Pilot", "Pilot", "!", "?"]
        drafts = [begun(client, owner, name) for name in names]
        assert [draft.slug for draft in drafts] == [
            *("qingganyuyinku", "russkaya-rech", "pilot", "pilot-2", "corpus", "corpus-2")
        ]

    @pytest.mark.parametrize("is_reviewers", [False, True])
    def test_a_draft_whose_address_is_taken_replaces_nothing_and_can_move(
        self, client, owner, stranger, reviewer, is_reviewers
    ):
        first = hand_in(begun(client, owner, "Pilot"))
        second = hand_in(begun(client, reviewer if is_reviewers else stranger, "Pilot", 4))
        corpus = publish(first, reviewer)
        with pytest.raises(InputError, match="taken its address"):
            decisions.approve(second, by=reviewer, revision=second.revision)
        work()
        assert "Choose a different one under Facts" in client.get(second.get_absolute_url()).text

        facts = f"/submissions/{second.pk}/facts/"
        assert "address is not saved" in client.post(facts, {"name": "P", "slug": "pilot"}).text
        client.post(facts, {"name": "P", "slug": "Second"})
        second.refresh_from_db()
        assert publish(hand_in(second), reviewer).slug == "second"
        assert (corpus.versions.count(), corpus.owner) == (1, owner)

    def test_a_new_version_cannot_move_and_a_new_corpus_cannot_move_onto_one(self, owner, reviewer):
        published(owner, reviewer)
        for slug, target in {"simulated": "other", "other": "simulated"}.items():
            with pytest.raises(InputError, match="address"):
                drafting.edit(drafted(owner, slug=slug), by=owner, slug=target)


class TestTerms:
    def test_a_new_version_begins_with_the_corpuss(self, owner, reviewer):
        chosen = {"audio_access": "request", "table_access": "open", "agreement": "Cite us."}
        before = terms_of(published(owner, reviewer, **chosen))
        assert terms_of(published(owner, reviewer, four_clips(4))) == before

    def test_closing_holds_for_a_waiting_version_and_outdates_the_reviewers_page(
        self, owner, reviewer
    ):
        corpus = published(owner, reviewer, **OPEN)
        waiting = submitted(owner, four_clips(4))
        seen = waiting.revision
        owner_actions.set_access(corpus, by=owner, **CLOSED)
        with pytest.raises(InputError, match="has changed"):
            decisions.approve(waiting, by=reviewer, revision=seen)
        assert CLOSED.items() <= terms_of(publish(waiting, reviewer)).items()

    def test_confirming_an_open_corpus_does_not_open_a_closed_version(
        self, client, owner, reviewer
    ):
        corpus = published(owner, reviewer, **OPEN)
        waiting = submitted(owner, four_clips(4), audio_access="never")
        owner_actions.set_access(corpus, by=owner, **OPEN, agreement="New.")
        client.force_login(reviewer)
        page = client.get(waiting.get_absolute_url())
        assert "Approval changes the corpus’s terms" in page.text
        assert [vars(own) for own in page.context["differences"]] == [
            {"label": "audio is open to", "before": "Everyone", "after": "Nobody"}
        ]
        waiting.refresh_from_db()
        corpus = publish(waiting, reviewer)
        assert (corpus.audio_access, corpus.agreement) == ("never", "New.")


class TestOwners:
    def test_a_listing_makes_nobody_the_owner_and_confirms_nothing(self, stranger, reviewer):
        load_listings()
        assert "changes no fact" in str(proposed(stranger, "ravdess", "version").report)
        corpus = publish(proposed(stranger, "ravdess", "version", year=2019), reviewer)
        assert (corpus.owner, corpus.version.compiled, corpus.version.year) == (None, True, 2019)

    def test_data_does_with_a_warning_and_only_a_takeover_confirms(
        self, client, stranger, reviewer
    ):
        load_listings()
        waiting = submitted(stranger, slug="ravdess")
        client.force_login(reviewer)
        assert "Approval makes stranger the owner" in client.get(waiting.get_absolute_url()).text
        corpus = publish(waiting, reviewer)
        assert (corpus.owner, corpus.version.compiled) == (stranger, True)
        assert not publish(proposed(stranger, "ravdess", "takeover"), reviewer).version.compiled

    def test_the_owner_hears_of_a_correction_and_a_takeover_and_then_keeps_nothing(
        self, client, owner, stranger, reviewer, mailoutbox
    ):
        original = published(owner, reviewer).version.submission
        pending = submitted(owner, four_clips(4))
        publish(proposed(stranger, "simulated", "correction", year=1999), reviewer)
        takeover = proposed(stranger, "simulated", "takeover")
        assert (hears(client, owner, original), hears(client, owner, pending)) == (True, True)
        publish(takeover, reviewer)
        mails = mails_to(mailoutbox, owner)
        news = ["correction by stranger is published", "→ 1999", "asks to take", "has taken it"]
        assert [text for text in news if text not in mails] == []
        assert (hears(client, owner, original), hears(client, owner, pending)) == (False, False)
        for path in ("", "problems.csv", "preview/"):
            assert client.get(original.get_absolute_url() + path).status_code == 404
        assert client.get(f"/api/v1/submissions/{original.pk}/").status_code == 404


class TestCorrections:
    def test_a_language_and_country_reach_the_recordings_and_the_models(
        self, client, owner, stranger, reviewer
    ):
        files = four_clips() | {"r.csv": "file,rater,emotion\na,x,sad\nd,y,sad\n"}
        facts = ELIGIBLE | {"languages": [], "countries": []}
        first = published(owner, reviewer, files, facts=facts, **OPEN).version
        page = client.get("/corpora/simulated/").text
        assert "not in the models. All its recordings are left out: language unknown (4)" in page

        facts = {"languages": ["de"], "countries": ["AT"]}
        corpus = publish(proposed(stranger, "simulated", "correction", **facts), reviewer)
        held = pool.collection_of(pool.held_versions())
        assert gather(Specification(), held).description.cultures == ["AT-de"]
        assert (corpus.version.in_pool, corpus.owner, corpus.table_access) == (True, owner, "open")
        assert set(tables.recordings(first.data).language) == {""}
        api = "/api/v1/corpora/simulated"
        assert client.get(f"{api}/recordings/0/audio/").getvalue().startswith(b"fLaC")
        assert client.get(f"{api}/ratings/").getvalue().count(b"sadness") == 2

        corpus = publish(proposed(stranger, "simulated", "correction", countries=["DE"]), reviewer)
        assert set(corpus.version.data.speakers.values_list("country")) == {("DE",)}
        owner_actions.withdraw(corpus, by=owner, reason="Gone.", remove_audio=True)
        work()
        assert [name for name in stored() if name.endswith(".flac")] == []


class TestWithdrawal:
    @pytest.fixture
    def versions(self, owner, reviewer):
        """A published, a rejected and a waiting one."""
        first = published(owner, reviewer).version.submission
        rejected = submitted(owner, four_clips(4))
        decisions.reject(rejected, by=reviewer, revision=rejected.revision, text="No.")
        return first, rejected, submitted(owner, four_clips(8))

    def test_it_closes_the_clips_of_every_version(self, client, owner, reviewer, versions):
        assert all(hears(client, reviewer, own) for own in versions)
        owner_actions.withdraw(Corpus.objects.get(), by=owner, reason="Gone.")
        assert not any(hears(client, who, own) for who in (owner, reviewer) for own in versions)
        assert hears(client, reviewer, submitted(owner, four_clips(12)))

    def test_deleting_the_audio_leaves_none_but_another_corpuss(self, owner, reviewer, versions):
        drafting.check(drafted(owner, four_clips(12)), by=owner)
        other = drafted(owner, four_clips(16), "other")
        owner_actions.withdraw(Corpus.objects.get(), by=owner, reason="Gone.", remove_audio=True)
        work()
        assert {name.split("/")[1] for name in stored() if "/files/" in name} == {str(other.pk)}


class TestAccounts:
    @pytest.fixture
    def leaving(self, client, owner):
        owner.set_password("secret")
        owner.save()
        client.force_login(owner)
        return owner

    def test_each_corpus_meets_its_fate_and_the_log_forgets_the_person(
        self, client, leaving, stranger, reviewer
    ):
        for seed, slug in enumerate(("keep", "withdraw", "erase")):
            published(leaving, reviewer, four_clips(4 * seed), slug)
        theirs = published(stranger, reviewer, four_clips(12), "theirs", table_access="request")
        asked = grants.ask(
            theirs, by=leaving, purpose="I am owner", accepted=theirs.agreement_digest
        )
        grants.decide(asked, by=stranger, grant=True)
        waiting = submitted(leaving, four_clips(16), "waiting")
        decisions.comment(waiting, by=leaving, text="Ring owner.")
        decisions.reject(waiting, by=reviewer, revision=waiting.revision, text="Too short.")

        fates = {f"corpus-{fate}": fate for fate in ("keep", "withdraw", "erase")}
        assert (
            "not your password" in client.post("/delete-account/", fates | {"password": "x"}).text
        )
        assert "is required" in client.post("/delete-account/", {"password": "secret"}).text
        client.post("/delete-account/", fates | {"password": "secret"})
        work()

        assert not User.objects.filter(username="owner").exists()
        assert {
            corpus.slug: (corpus.owner, bool(corpus.withdrawn_at), corpus.version.data.has_audio)
            for corpus in Corpus.objects.exclude(slug="theirs")
        } == {
            "keep": (None, False, True),
            "withdraw": (None, True, True),
            "erase": (None, True, False),
        }
        assert stored(waiting.folder) == []
        log = "\n".join(f"{event} {event.text}" for event in Event.objects.all())
        assert ("reviewer rejected it Too short." in log, "A deleted account" in log) == (
            True,
            True,
        )
        assert "owner" not in log.replace(accounts.WITHDRAWAL, "")
        client.force_login(reviewer)
        for page in ("/review/", "/review/log/", "/api/v1/submissions/", "/corpora/keep/manage/"):
            assert client.get(page).status_code == 200
        with pytest.raises(InputError, match="take it over"):
            drafting.start(stranger, "keep", "audio")

    def test_an_admin_can_delete_a_submitter_but_not_the_last_admin(self, client, owner, reviewer):
        published(owner, reviewer)
        client.force_login(reviewer)
        for person in (owner, reviewer):
            client.post(f"/admin/auth/user/{person.pk}/delete/", {"post": "yes"})
        assert (User.objects.get(), Corpus.objects.listed().get().owner) == (reviewer, None)

    def test_nobody_leaves_in_the_middle_of_a_publication(self, owner, reviewer):
        waiting = submitted(owner)
        decisions.approve(waiting, by=reviewer, revision=waiting.revision)
        with pytest.raises(InputError, match="being published"):
            accounts.delete(owner, {})
        assert Submission.objects.get().state == State.APPROVED

    @pytest.mark.parametrize("way", ["reset", "change", "command"])
    def test_a_new_password_ends_the_token(self, client, leaving, mailoutbox, monkeypatch, way):
        Token.objects.create(user=leaving)
        client.post("/accounts/login/", {"login": "owner", "password": "secret"})
        assert Token.objects.exists()
        new = dict.fromkeys(["password1", "password2"], "a long test password")
        if way == "reset":
            client.logout()
            client.post("/accounts/password/reset/", {"email": leaving.email})
            link = next(word for word in mailoutbox[-1].body.split() if "/reset/key/" in word)
            client.post(client.get(link).url, new)
        elif way == "change":
            client.post("/accounts/password/change/", new | {"oldpassword": "secret"})
        else:
            monkeypatch.setattr("getpass.getpass", lambda prompt: new["password1"])
            call_command("changepassword", "owner")
        assert not Token.objects.exists()


class TestOtherSubmissionsOfACorpus:
    def test_a_version_that_closes_it_closes_one_that_waits(self, owner, reviewer):
        published(owner, reviewer, **OPEN)
        waiting = submitted(owner, four_clips(4))
        published(owner, reviewer, four_clips(8), **CLOSED)
        waiting.refresh_from_db()
        assert CLOSED.items() <= terms_of(waiting).items()

    def test_closing_a_listing_holds_for_its_first_data(self, owner, reviewer):
        listing = hand_in(drafting.start(owner, "simulated", "listing", facts=ELIGIBLE))
        corpus = publish(listing, reviewer)
        waiting = submitted(owner, **OPEN)
        owner_actions.set_access(corpus, by=owner, **CLOSED)
        waiting.refresh_from_db()
        assert CLOSED.items() <= terms_of(publish(waiting, reviewer)).items()

    def test_a_rejected_first_attempt_goes_with_the_audio(self, client, owner, reviewer):
        first = submitted(owner)
        decisions.reject(first, by=reviewer, revision=first.revision, text="No.")
        owner_actions.withdraw(published(owner, reviewer), by=owner, reason="x", remove_audio=True)
        work()
        assert not hears(client, reviewer, first)
        assert [name for name in stored() if "/files/" in name] == []

    def test_clips_that_a_withdrawal_closed_stay_closed(self, client, owner, reviewer):
        corpus = published(owner, reviewer)
        rejected = submitted(owner, four_clips(4))
        decisions.reject(rejected, by=reviewer, revision=rejected.revision, text="No.")
        assert hears(client, reviewer, rejected)
        owner_actions.withdraw(corpus, by=owner, reason="x")
        published(owner, reviewer, four_clips(8))
        assert not hears(client, reviewer, rejected)

    def test_showing_few_speakers_does_not_reach_back_to_other_data(self, owner, reviewer):
        published(owner, reviewer)
        published(owner, reviewer, four_clips(4), show_few_speakers=True)
        assert [version.number for version in shown_in_full(AnonymousUser())] == [2]
