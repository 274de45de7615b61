"""What someone without an account gets from a link, and when they stop getting it."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from registry.core import storage
from registry.intake import drafting, mending
from registry.intake.corpus_data import of_draft
from registry.intake.owners import accounts, owner_actions
from registry.intake.review import decisions
from registry.intake.uploads import receiving
from registry.referees import services
from registry.referees.models import RefereeLink
from registry.upkeep import inventory
from tests.support.analyses import checked_table, signed_in
from tests.support.corpora import feature_table, four_clips
from tests.support.pages import words
from tests.support.pipeline import hand_in, publish, published, submitted, upload, work
from tests.support.referees import (
    PARTS,
    TELLING,
    all_text,
    checked,
    checked_draft,
    linked,
    statuses,
    telling_files,
)

pytestmark = pytest.mark.slow

PLAYER = re.compile(r'(?:zqfile|recording )(\d+)(?:\.wav)?<audio[^>]* src="([^"]+)"')


@pytest.fixture
def draft(owner):
    return checked_draft(owner)


def get(address, **options):
    return Client().get(address, **options)


def clip_of(submission, position):
    return storage.read(of_draft(submission).rows.audio[position])


def test_a_link_shows_the_facts_and_the_report_and_by_default_no_audio(draft):
    _, address = linked(draft)
    assert "Zqauthor, Ada" in words(get(address))
    waiting = get(f"{address}report/")
    assert "The report is being made" in words(waiting)
    assert "Refresh" in waiting
    work()
    report = get(f"{address}report/")
    assert "Zqcorpus" in report.text
    assert f'href="{address}"' in report.text
    assert "media-src" not in report["Content-Security-Policy"]
    assert "recordings/" not in get(address).text
    for part in ("recordings/", *(f"clips/{position}.flac" for position in range(5))):
        refusal = get(address + part, headers={"Range": "bytes=0-"})
        assert refusal.status_code == 403
        assert "have not opened the audio" in refusal.text


def test_a_link_with_audio_plays_its_own_clips_and_opens_nothing_else(draft, owner, reviewer):
    other = checked_draft(owner, four_clips(10), "other")
    published(owner, reviewer, four_clips(20), "closed")
    _, address = linked(draft, with_audio=True)
    referee = Client()
    clips = re.findall(r'class="play" href="([^"]+)"', referee.get(f"{address}recordings/").text)
    assert [referee.get(clip).getvalue() for clip in clips] == [clip_of(draft, n) for n in range(4)]
    part = referee.get(clips[1], headers={"Range": "bytes=4-9"})
    assert (part.status_code, part.getvalue()) == (206, clip_of(draft, 1)[4:10])
    for position in (4, 10**30):
        assert referee.get(f"{address}clips/{position}.flac").status_code == 404
    assert not referee.cookies
    for elsewhere in (
        f"/submissions/{draft.pk}/clips/0.flac",
        f"/submissions/{other.pk}/clips/0.flac",
        "/api/v1/corpora/closed/recordings/0/audio/",
    ):
        reply = referee.get(elsewhere, headers={"Referer": f"http://testserver{address}"})
        assert reply.status_code in {302, 401, 403}
    assert "1 recording," in words(referee.get(f"{address}recordings/?emotion=anger&speaker=02"))


def test_a_table_of_features_has_no_audio_to_give(owner):
    _, address = linked(checked_table(owner, feature_table()), with_audio=True)
    refusal = get(f"{address}clips/0.flac")
    assert refusal.status_code == 403
    assert "holds no audio" in refusal.text


def test_hidden_authors_are_nowhere_in_a_draft_or_once_it_is_published(owner, reviewer):
    draft = checked_draft(owner, telling_files())
    _, named = linked(draft, with_audio=True)
    _, hidden = linked(draft, with_audio=True, hides_authors=True)
    _, silent = linked(draft, hides_authors=True)

    def told(address):
        return {word for part in PARTS for word in TELLING.findall(all_text(get(address + part)))}

    def check_links():
        work()
        assert statuses(hidden) == {200}
        assert told(hidden) == told(silent) == set()
        assert {"zqcorpus", "zqauthor", "zqfile", "zqspeaker", "zqdoi", "zqlab"} <= told(named)
        assert "<audio" not in get(f"{silent}report/").text
        assert "<audio" not in get(f"{hidden}report/?download").text
        assert hidden not in get(f"{hidden}report/?download").text
        for address, first in ((named, 0), (hidden, 1)):
            players = PLAYER.findall(get(f"{address}report/").text)
            assert players
            for number, source in players:
                assert get(source).getvalue() == clip_of(draft, int(number) - first)

    assert told(hidden) == set()  # while its report is being made
    check_links()
    corpus = publish(hand_in(draft), reviewer)
    check_links()
    correction = submitted(owner, slug=corpus.slug, kind="listing", facts={"year": 2027})
    publish(correction, reviewer)
    assert "2027" in words(get(hidden))
    check_links()
    assert not list(inventory.orphans())


def test_no_answer_may_be_indexed_cached_or_told_to_another_site(draft):
    _, audible = linked(draft, with_audio=True)
    _, silent = linked(draft)
    link, revoked = linked(draft)
    services.revoke(link, by=draft.owner)
    work()
    for address in (audible, silent, revoked, "/referees/unknown/"):
        for part in PARTS:
            reply = get(address + part)
            assert "noindex" in reply["X-Robots-Tag"]
            assert reply["Referrer-Policy"] == "no-referrer"
            assert {"private", "no-store"} <= set(reply["Cache-Control"].split(", "))
    assert "Disallow: /referees/" in get("/robots.txt").text
    assert "referees" not in get("/sitemap.xml").text


def test_an_expired_link_gives_nothing_until_it_is_extended(draft, owner):
    link, address = linked(draft, with_audio=True)
    RefereeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert statuses(address) == {410}
    assert "has expired" in get(address).text
    assert not TELLING.search(all_text(get(address)))
    services.extend(link, by=owner)
    assert statuses(address) == {200}


def test_revoking_closes_that_link_alone(draft, owner):
    link, address = linked(draft, with_audio=True)
    _, other = linked(draft, with_audio=True)
    services.revoke(link, by=owner)
    assert (statuses(address), statuses(other)) == ({410}, {200})
    assert not TELLING.search(all_text(get(address)))


def test_neither_the_stored_digest_nor_a_preview_opens_a_link(draft, owner, reviewer):
    link, address = linked(draft, with_audio=True)
    preview = f"/referees/{link.preview_key}/"
    for wrong in (f"/referees/{link.digest}/", f"{address[:-2]}/", preview, "/referees/ü%00/"):
        assert statuses(wrong) == {404}
    assert signed_in(reviewer).get(preview).status_code == 404
    assert "Zqauthor" in words(signed_in(owner).get(preview))


def test_a_deleted_draft_takes_its_links_with_it(draft, owner):
    _, address = linked(draft, with_audio=True, hides_authors=True)
    work()
    drafting.discard(draft, by=owner)
    assert statuses(address) == {404}
    assert not list(storage.walk("submissions"))


def test_a_rejected_submission_is_closed(draft, reviewer):
    _, address = linked(draft, with_audio=True)
    hand_in(draft)
    assert statuses(address) == {200}
    decisions.reject(draft, by=reviewer, revision=draft.revision, text="No consent.")
    assert statuses(address) == {410}


def test_a_disabled_account_shows_nothing(draft, owner):
    _, address = linked(draft, with_audio=True)
    User.objects.filter(pk=owner.pk).update(is_active=False)
    assert statuses(address) == {410}


def test_a_removed_recording_is_gone_at_once_and_the_report_follows_the_next_check(draft, owner):
    _, address = linked(draft, with_audio=True)
    work()
    removed = clip_of(draft, 0)
    receiving.remove(draft, by=owner, tops=["a.wav", "sheet.csv"])
    assert get(f"{address}clips/0.flac").status_code == 403
    assert "being changed" in words(get(f"{address}report/"))
    upload(draft, {"new.csv": "file,speaker,emotion\nb.wav,1,fear\nc.wav,1,anger\nd.wav,1,fear\n"})
    checked(draft)
    assert removed not in [get(f"{address}clips/{n}.flac").getvalue() for n in range(4)]
    assert "Fear gets no verdict" in words(get(f"{address}report/"))


def test_withdrawal_closes_the_links_of_a_corpus_and_its_drafts_for_good(draft, owner, reviewer):
    _, early = linked(draft, with_audio=True)
    corpus = publish(hand_in(draft), reviewer)
    _, late = linked(draft, with_audio=True)
    revision = mending.start_from_last(corpus, by=owner)
    work()
    _, of_revision = linked(revision, with_audio=True)
    owner_actions.set_access(corpus, by=owner, table_access="request")
    assert statuses(early) | statuses(late) | statuses(of_revision) == {200}
    owner_actions.withdraw(corpus, by=owner, reason="A speaker asked.")
    assert statuses(early) | statuses(late) | statuses(of_revision) == {410}
    published(owner, reviewer, four_clips(10), corpus.slug)
    assert statuses(early) | statuses(late) | statuses(of_revision) == {410}


def test_a_new_owner_ends_the_links_even_if_the_corpus_returns(draft, owner, stranger, reviewer):
    corpus = publish(hand_in(draft), reviewer)
    _, address = linked(draft, with_audio=True)
    revision = mending.start_from_last(corpus, by=owner)
    work()
    _, of_revision = linked(revision, with_audio=True)
    for heir in (stranger, owner):
        published(heir, reviewer, slug=corpus.slug, kind="listing", purpose="takeover", facts={})
        corpus.refresh_from_db()
        assert corpus.owner == heir
        assert statuses(address) | statuses(of_revision) == {410}


def test_a_corpus_that_its_owner_leaves_behind_keeps_no_link(draft, owner, reviewer):
    corpus = publish(hand_in(draft), reviewer)
    _, address = linked(draft, with_audio=True)
    accounts.delete(owner, {corpus.slug: "keep"})
    assert statuses(address) == {404}


def test_a_link_to_a_corpus_shows_a_new_version_only_once_that_is_published(draft, owner, reviewer):
    corpus = publish(hand_in(draft), reviewer)
    _, address = linked(draft, with_audio=True)
    later = submitted(owner, four_clips(10), corpus.slug)
    assert get(f"{address}clips/0.flac").getvalue() == clip_of(draft, 0)
    publish(later, reviewer)
    assert get(f"{address}clips/0.flac").getvalue() == clip_of(later, 0) != clip_of(draft, 0)
    assert "Content-Disposition" in get(f"{address}report/?download")
