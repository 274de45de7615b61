import pytest
from django.urls import reverse

from tests.support.analyses import signed_in
from tests.support.listening_studies import listen, listening_study
from tests.support.owning import page_of
from tests.support.pages import words
from tests.support.pipeline import work
from tests.support.studies import joined

pytestmark = pytest.mark.slow


def test_the_page_follows_the_answers_from_the_button_into_the_draft(owner):
    study = listening_study(owner)
    client = signed_in(owner)
    address = reverse("study-hand-over", args=[study.pk])
    assert "Use the answers as ratings" not in words(page_of(study))
    assert "no answers to use yet" in words(client.post(address, follow=True))

    listener = listen(joined(study)[0])
    assert "Use the answers as ratings" in words(page_of(study))
    assert "is being put into the draft" in words(client.post(address, follow=True))
    work()
    part = client.get(address, headers={"HX-Request": "true"})
    assert study.submission.get_absolute_url() in part.text
    assert "Update the ratings" in words(part)
    assert "hx-trigger" not in part.text

    download = client.get(reverse("study-trials", args=[study.pk]))
    text = download.getvalue().decode()
    assert text.startswith("\N{BYTE ORDER MARK}listener,")
    assert text.count(listener.code) == 4


def test_a_failed_handover_says_why(owner, settings):
    study = listening_study(owner)
    listen(joined(study)[0])
    settings.MAX_UNPUBLISHED_BYTES = 1
    signed_in(owner).post(reverse("study-hand-over", args=[study.pk]))
    work()
    assert "would pass the limit" in words(page_of(study))
