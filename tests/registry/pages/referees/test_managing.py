"""The page on which an owner makes and revokes links."""

import re

import pytest

from registry.intake import drafting
from registry.jobs.models import Job
from registry.jobs.services import fail
from registry.referees.models import RefereeLink
from tests.support.analyses import signed_in
from tests.support.pages import words
from tests.support.pipeline import hand_in, publish, work
from tests.support.referees import checked_draft, linked, statuses

pytestmark = pytest.mark.slow

MAKE = {"action": "make", "days": 30, "seen": 0}
ADDRESS = re.compile(r"http://testserver(/referees/\w{40}/)")


@pytest.fixture
def draft(owner):
    return checked_draft(owner)


def page_of(draft):
    return f"/submissions/{draft.pk}/referees/"


def test_the_address_is_shown_once_and_a_reload_makes_no_second_link(draft, owner):
    client = signed_in(owner)
    assert page_of(draft) in client.get(draft.get_absolute_url()).text
    made = client.post(page_of(draft), MAKE | {"note": "<b>JASA</b>"})
    [address] = ADDRESS.findall(made.text)
    assert "no-store" in made["Cache-Control"]
    assert "&lt;b&gt;JASA" in made.text
    assert statuses(address) == {200, 403}
    again = client.post(page_of(draft), MAKE)
    assert "is not shown again" in words(again)
    assert not ADDRESS.search(again.text)
    [stored] = RefereeLink.objects.values()
    assert address.split("/")[2] not in str(stored)
    assert (stored["with_audio"], stored["hides_authors"]) == (False, False)


@pytest.mark.parametrize("days", [0, 366, 10**30, "soon"])
def test_a_link_must_expire_within_the_limit(draft, owner, days):
    text = words(signed_in(owner).post(page_of(draft), MAKE | {"days": days}))
    assert "from 1 to 365 days" in text or "Enter a whole number" in text
    assert not RefereeLink.objects.exists()


def test_a_draft_that_has_changed_needs_a_check_first(draft, owner):
    drafting.edit(draft, by=owner, reading={"maps": {"emotion": {"anger": "fear"}}})
    assert "needs a check" in words(signed_in(owner).post(page_of(draft), MAKE))
    assert not RefereeLink.objects.exists()


def test_a_link_is_still_revoked_from_the_page_of_a_draft_that_is_now_published(
    draft, owner, reviewer
):
    link, address = linked(draft)
    corpus = publish(hand_in(draft), reviewer)
    client = signed_in(owner)
    assert f"/corpora/{corpus.slug}/referees/" in client.get(corpus.get_absolute_url()).text
    reply = client.post(page_of(draft), {"action": "revoke", "link": link.pk}, follow=True)
    assert "revoked" in words(reply)
    assert statuses(address) == {410}
    history = words(client.get(f"/corpora/{corpus.slug}/manage/"))
    assert "A link for referees was revoked" in history


def test_the_owner_learns_why_the_referees_have_no_report_and_can_try_again(draft, owner):
    _, address = linked(draft)
    fail(Job.objects.get(kind="intake.compare"), "The disk is full.")
    client = signed_in(owner)
    assert "The disk is full." in words(client.get(page_of(draft)))
    assert "could not be made" in words(client.get(f"{address}report/"))
    client.post(page_of(draft), {"action": "report"})
    work()
    assert "Open the report" in words(client.get(page_of(draft)))
    assert "Content-Disposition" in client.get(f"{address}report/?download")
