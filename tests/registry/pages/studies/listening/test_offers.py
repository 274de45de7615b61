"""The ways from a corpus, a draft and a report to a new listening study."""

import pytest
from django.contrib.auth.models import User

from registry.catalog.models import Corpus
from tests.support.analyses import signed_in
from tests.support.owning import FilledForms, page_of, save, started_study
from tests.support.pages import words
from tests.support.pipeline import drafted, published
from tests.support.referees import checked_draft
from tests.support.studies import TEXT

pytestmark = pytest.mark.slow


def test_the_owner_alone_is_offered_a_study_and_its_clips_are_already_chosen(owner):
    reviewer = User.objects.create_user("reviewer", is_staff=True)
    source = published(owner, reviewer, slug="mine").version.submission
    draft = checked_draft(owner)
    client = signed_in(owner)
    for page, query, chosen in [
        ("/corpora/mine/", "?corpus=mine", source),
        ("/corpora/mine/manage/", "?corpus=mine", source),
        (f"/submissions/{draft.pk}/", f"?source={draft.pk}", draft),
    ]:
        assert f'href="/studies/new/{query}"' in client.get(page).text
        assert "/studies/new/" not in signed_in(reviewer).get(page).text
        form = FilledForms(client.get(f"/studies/new/{query}").text)
        assert form.fields["source"] == str(chosen.pk)
    assert "has no listeners’ ratings yet" in words(client.get("/corpora/mine/"))
    assert FilledForms(client.get("/studies/new/?corpus=other").text).fields["source"] == ""
    unchecked = drafted(owner, slug="unchecked")
    assert "/studies/new/" not in client.get(unchecked.get_absolute_url()).text

    study = started_study(owner, source)
    assert f"You already have {study}" in words(client.get("/corpora/mine/manage/"))
    save(study, "study-consent", {"en:consent.text": TEXT})
    assert "can keep the clips" in words(page_of(study))
    Corpus.objects.update(audio_access="open")
    assert "can keep the clips" not in words(page_of(study))
