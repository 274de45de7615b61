"""The list of studies, the start of one, and a study's page with its actions."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from registry.studies import participation
from registry.studies.models import Study
from registry.studies.recruiters import Arrival
from tests.support.analyses import signed_in
from tests.support.listening_studies import listen
from tests.support.owning import act, page_of, save, started_study
from tests.support.pages import words
from tests.support.referees import checked_draft
from tests.support.studies import TEXT, consented, joined, opened

pytestmark = pytest.mark.slow


def test_only_the_consent_text_stands_between_a_new_study_and_a_link_that_works(owner, stranger):
    draft = checked_draft(owner)
    assert "you have none yet" in words(signed_in(stranger).get("/studies/new/"))
    signed_in(stranger).post("/studies/new/", {"source": draft.pk})
    assert not Study.objects.exists()

    page = signed_in(owner).post("/studies/new/", {"source": draft.pk}, follow=True)
    study = Study.objects.get()
    assert "Before it can open Write the consent text in English." in words(page)
    assert "Open the study" not in words(page)
    assert "Write the consent text" in words(act(study, "open", understood="on"))
    assert study.state == "preparing"

    save(study, "study-consent", {"en:consent.text": TEXT})
    assert "can keep the clips that they hear" in words(page_of(study))
    assert "tick the box" in words(act(study, "open"))
    assert study.state == "preparing"
    page = act(study, "open", understood="on")
    assert f"{study.link}?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}&STUDY_ID" in words(page)
    assert f"{study.link}?survey_code=%SURVEY_CODE%" in words(page)
    assert TEXT in Client().get(f"/join/{study.key}/").text
    assert study.name in words(signed_in(owner).get("/studies/"))
    assert study.name not in words(signed_in(stranger).get("/studies/"))


def test_a_study_is_previewed_renamed_paused_ended_and_only_then_deleted(owner):
    study = opened(started_study(owner))
    preview = signed_in(owner).get(f"/studies/{study.pk}/preview/?language=en", follow=True)
    assert "This is a preview" in words(preview)
    assert "&lt;b&gt;Pilot" in act(study, "rename", name="<b>Pilot").text
    consented(study)
    assert "It is paused" in words(act(study, "pause"))
    assert "End this study before" in words(act(study, "delete", certain="on"))
    assert "This study ended on" in words(act(study, "end"))
    assert "tick the box" in words(act(study, "delete"))
    assert owner.studies.exists()
    assert "“<b>Pilot” is deleted" in words(act(study, "delete", certain="on"))
    assert not owner.studies.exists()
    assert Study.objects.get().name == ""  # only what a withdrawal needs is left


def test_people_are_counted_without_previews_and_their_ids_are_only_in_the_list_for_payment(owner):
    study = opened(started_study(owner))
    listen(joined(study, arrival=Arrival("prolific", "zqprolific"))[0])
    listen(joined(study, is_preview=True)[0])
    joined(study)
    consented(study)
    participation.withdraw(joined(study)[0])
    page = page_of(study)
    assert "1 finished2 at work0 left before the end1 withdrew" in words(page)
    assert "zqprolific" not in page.text
    [_, row] = page_of(study, "study-payment").getvalue().decode().splitlines()
    assert row.startswith("prolific,zqprolific,")
    assert signed_in(owner).get("/studies/").context["studies"][0].finished == 1


def test_someone_who_consented_and_never_began_does_not_stay_at_work_for_ever(owner):
    study = opened(started_study(owner))
    consented(study)
    study.participants.update(seen_at=timezone.now() - timedelta(hours=1))
    consented(study)
    assert "1 at work1 left before the end" in words(page_of(study))
