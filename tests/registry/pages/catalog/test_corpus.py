"""What a corpus's page leaves out. The speech is simulated."""

import pytest

from analysis.comparison.comparing import compare
from analysis.corpus.simulation import simulate_corpus
from analysis.release.loading import reference
from registry.catalog.models import Corpus, Holding
from registry.features.corpus_data import of_version
from registry.features.models import Batch
from tests.support.corpora import wav
from tests.support.migrations import migrate
from tests.support.pages import words
from tests.support.pipeline import published, work

pytestmark = pytest.mark.slow

LEVEL = "Level (dB re full scale)"
REASON = "100% of its clips peak within 1 dB"


@pytest.fixture
def normalised(owner, reviewer):
    """A corpus of two speakers without neutral, which therefore enters no release."""
    takes = simulate_corpus(1, speakers=2, sentences=3, emotions=("anger", "sadness"))
    files = {
        f"{take.speaker}_{take.emotion}_{n}.wav": wav(0.9 * take.samples / abs(take.samples).max())
        for n, take in enumerate(takes)
    }
    return published(owner, reviewer, files, reading={"pattern": "{speaker}_{emotion}_{_}"})


def test_the_page_leaves_out_what_the_report_does_without_any_release(normalised, owner, client):
    address = normalised.get_absolute_url()
    assert REASON not in words(client.get(address))  # two closed speakers are too few
    client.force_login(owner)
    page = client.get(address)
    assert page.context["audit"] == compare(of_version(normalised.version), reference()).audit
    assert REASON in words(page)
    charted = page.context["charts"]["acoustics"]
    assert (len(charted), LEVEL in charted) == (4, False)


def test_an_upgrade_audits_a_corpus_that_was_stored_without_an_audit(normalised, owner, client):
    Holding.objects.update(audit=None)
    Batch.objects.all().delete()
    client.force_login(owner)
    page = client.get(normalised.get_absolute_url())
    assert "have not been audited yet" in words(page)
    assert page.context["charts"]["acoustics"] == {}
    migrate("upkeep", "0003_audits")
    work()
    assert REASON in words(client.get(normalised.get_absolute_url()))


def test_a_size_that_is_not_stated_shows_what_was_counted(normalised, owner, client):
    address = normalised.get_absolute_url()
    held = "in the recordings that we hold; the total is not stated"
    text = words(client.get(address))
    assert f"Speakers 2 {held}" in text
    assert "Female speakers unknown" in text  # two closed speakers are too few
    client.force_login(owner)
    assert f"Recordings 12 {held}" in words(client.get(address))


@pytest.mark.parametrize(
    ("audio", "table", "emotions"),
    [("open", "open", ["anger", "sadness"]), ("open", "never", []), ("never", "open", [])],
)
def test_examples_are_played_only_if_audio_and_labels_are_both_open(
    normalised, client, audio, table, emotions
):
    Corpus.objects.filter(pk=normalised.pk).update(audio_access=audio, table_access=table)
    page = client.get(normalised.get_absolute_url())
    assert page.text.count("<audio") == len(emotions)
    recordings = normalised.version.data.recordings
    played = [recordings.get(position=one).emotion for one in page.context["examples"].values()]
    assert played == emotions
