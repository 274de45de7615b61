import html
import io
import json
import re
from urllib.parse import urlencode

import pandas as pd
import pytest
import soundfile
from django.core.files.storage import default_storage

from registry.catalog import grants
from registry.catalog.models import Holding
from registry.intake import mending
from registry.intake.models import StoredFile
from registry.intake.owners import owner_actions
from tests.support.pages import words
from tests.support.pipeline import DECLARED, hand_in, publish, published, work
from tests.support.stimuli import RECORDED_RATE, unzipped, voted_files

pytestmark = pytest.mark.slow

ASKED = {"corpus": "voices", "emotions": ["anger", "neutral"], "per_emotion": 2, "tolerance": 5}


@pytest.fixture
def voices(owner, reviewer):
    """Publish an open corpus, whose files and speakers all have "secret" in their names."""
    files = voted_files(prefix="secret")
    return published(owner, reviewer, files, "voices", audio_access="open", table_access="open")


def sources(page):
    return [row["source"] for row in page.context["clips"]]


def link(page, text):
    return "/stimuli/" + html.unescape(re.search(f'href="([^"#]*)[^>]*>{text}', page.text)[1])


def is_served(client, **changes):
    """Return whether the page, its players and the download serve the corpus. All must agree."""
    page = client.get("/stimuli/", ASKED | changes)
    download = client.get("/stimuli.zip", ASKED | changes)
    if download.status_code == 200:
        assert "secret" in unzipped(download.getvalue())["conditions.csv"].decode()
        players = re.findall(r'class="play" href="(.*?)"', page.text)
        assert [client.head(address).status_code for address in players] == [200] * 4
        return True
    assert download.status_code == 403
    assert "not open to you" in words(page)
    assert "secret" not in page.text + download.text
    assert "/audio/" not in page.text
    return False


def test_only_those_who_may_hear_the_audio_and_read_the_rows_get_a_set(
    voices, client, owner, stranger
):
    assert is_served(client)
    assert not is_served(client, corpus=["voices", "unknown"])
    client.force_login(stranger)
    for audio, table in (("never", "open"), ("open", "never"), ("request", "open")):
        owner_actions.set_access(voices, by=owner, audio_access=audio, table_access=table)
        assert not is_served(client)
        assert not is_served(client, corpus="voices.1")
        assert "voices" not in client.get("/stimuli/").text

    asked = grants.ask(voices, by=stranger, purpose="x", accepted=voices.agreement_digest)
    assert not is_served(client)
    grants.decide(asked, by=owner, grant=True)
    assert is_served(client)
    grants.decide(asked, by=owner, grant=False)
    assert not is_served(client)

    client.force_login(owner)
    assert is_served(client)
    owner_actions.withdraw(voices, by=owner, reason="Consent was taken back.")
    assert not is_served(client)


def test_the_download_is_the_set_on_the_page_after_a_replacement(voices, client):
    first = client.get("/stimuli/", ASKED)
    assert "no-store" in first["Cache-Control"]
    second = client.get(link(first, "Replace"))
    assert sources(first)[0] not in sources(second)
    assert sources(first)[1:] == sources(second)[1:]
    assert sources(client.get(link(second, "Undo"))) == sources(first)

    query = urlencode([*second.context["choices"], ("trim", "on")])
    files = unzipped(client.get(f"/stimuli.zip?{query}").getvalue())
    conditions = pd.read_csv(io.BytesIO(files["conditions.csv"]))
    assert list(conditions.source) == sources(second)
    assert conditions.trimmed_start.min() > 0.4
    assert sources(client.get(json.loads(files["choices.json"])["address"])) == sources(second)
    assert not any(b"listener0" in content for content in files.values())

    refused = client.get("/stimuli/", ASKED | {"per_emotion": 6})
    assert "no speaker twice within an emotion cannot be met" in words(refused)
    assert len(sources(client.get(link(refused, "Allow 2 clips of a speaker")))) == 12


def test_a_later_version_has_the_originals_too_and_the_replaced_one_is_refused(
    voices, client, owner, reviewer
):
    def rates():
        files = unzipped(client.get("/stimuli.zip", ASKED).getvalue())
        sounds = [content for name, content in files.items() if name.endswith(".wav")]
        return {soundfile.info(io.BytesIO(content)).samplerate for content in sounds}

    draft = mending.start_from_last(voices, by=owner, **DECLARED)
    work()
    changes = {"recording": {"secrets1_anger_1.wav": {"emotion": "neutral"}}}
    mending.edit(draft, by=owner, changes=changes, undone={})
    work()
    publish(hand_in(draft), reviewer)
    assert not is_served(client, corpus="voices.1")
    assert rates() == {RECORDED_RATE}
    for file in StoredFile.objects.all():
        default_storage.delete(file.name)
    assert rates() == {16_000}


def test_wrong_choices_and_those_past_a_limit_are_refused_with_their_cause(
    voices, client, settings
):
    def refuses(message, **changes):
        download = client.get("/stimuli.zip", ASKED | changes)
        assert download.status_code == 400
        assert message in download.text
        assert message in words(client.get("/stimuli/", ASKED | changes))

    refuses("Enter a whole number", per_emotion="many")
    refuses("Select a valid choice", sample_rate=1)
    refuses('no clip of "<b>"', emotions="<b>")
    refuses('cannot be matched on "beauty"', match="beauty")
    refuses("The limit is 500 clips in a set", per_emotion=251)
    assert client.get("/stimuli.zip", ASKED | {"speaker": "s1"}).status_code == 400
    assert client.get("/stimuli.zip").status_code == 400
    settings.MAX_STIMULI_MINUTES = 0.1
    refuses("The limit is 0.1 minutes of sound")
    settings.MAX_STIMULI_SECONDS = 0.001
    refuses("passed the limit of 0.001 seconds")
    Holding.objects.update(audit=None)
    refuses("is still being measured after an upgrade")
    settings.MAX_STIMULI_RECORDINGS = 20
    refuses("The limit is 20 recordings in the chosen corpora")
