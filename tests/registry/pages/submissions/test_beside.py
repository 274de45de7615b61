"""The site's report on a draft and on a published corpus, with its players and its way back."""

import re

import pytest

from registry.intake.owners import owner_actions
from tests.support.analyses import signed_in
from tests.support.corpora import ELIGIBLE, feature_table, table_file
from tests.support.pages import words
from tests.support.pipeline import hand_in, publish, published, submitted, work
from tests.support.referees import all_text, checked_draft, linked, telling_files

pytestmark = pytest.mark.slow

SOURCE = re.compile(r'<audio[^>]* src="([^"]+)"')


def test_doubtful_clips_play_on_the_site_and_the_download_stands_alone(owner, reviewer):
    draft = checked_draft(owner, telling_files())
    client = signed_in(owner)
    address = f"/submissions/{draft.pk}/report/"
    client.post(address)
    work()
    page = client.get(address)
    assert f'href="{draft.get_absolute_url()}"' in page.text
    clips = [client.get(source).getvalue() for source in SOURCE.findall(page.text)]
    assert {clip[:4] for clip in clips} == {b"fLaC"}
    saved = client.get(f"{address}?download").text
    assert "<audio" not in saved
    assert draft.get_absolute_url() not in saved

    corpus = publish(hand_in(draft), reviewer)
    page = client.get(f"/corpora/{corpus.slug}/report/")
    assert f'href="{corpus.get_absolute_url()}"' in page.text
    assert [client.get(source).getvalue() for source in SOURCE.findall(page.text)] == clips


def test_whoever_corrects_a_closed_corpus_does_not_get_its_report(owner, stranger, reviewer):
    corpus = published(owner, reviewer)
    correction = submitted(
        stranger, slug=corpus.slug, kind="listing", purpose="correction", facts={"name": "Renamed"}
    )
    publish(correction, reviewer)
    address = f"/corpora/{corpus.slug}/report/"
    client = signed_in(owner)
    assert address in client.get(corpus.get_absolute_url()).text
    assert "Make the report" in words(client.get(address))
    client.post(address)
    work()
    assert "Renamed" in client.get(f"{address}?download").text
    outsider = signed_in(stranger)
    assert outsider.get(address).status_code == 403
    assert outsider.get(f"/submissions/{correction.pk}/report/").status_code == 404
    assert outsider.get(f"/submissions/{correction.pk}/referees/").status_code == 404
    owner_actions.withdraw(corpus, by=owner, reason="A speaker asked.")
    assert client.get(address).status_code == 404


def test_a_synthetic_corpus_keeps_its_groups_in_a_report_that_is_made_once_it_is_published(
    owner, reviewer, client
):
    table = feature_table(rows=64).assign(system=["baseline"] * 32 + ["Zqlab voice"] * 32)
    facts = ELIGIBLE | {"synthetic": True, "laboratory": "Zqlab"}
    values = {"kind": "table", "facts": facts, "reading": {"by": "system"}}
    corpus = published(owner, reviewer, {"t.csv": table_file(table)}, **values)
    _, address = linked(corpus.version.submission, hides_authors=True)
    work()
    text = all_text(client.get(f"{address}report/"))
    assert ">baseline<" in text
    assert ">group 1<" in text
    assert "zqlab" not in text
