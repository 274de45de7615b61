import re

import pytest

from registry.catalog.models import Speaker
from registry.core import storage
from tests.support.charts import checked_charts
from tests.support.pages import words

pytestmark = pytest.mark.slow


def test_the_explorer_gives_a_recording_what_the_fit_gave_it(release, client):
    scores = storage.read_table(release.scores.name)
    predicted = storage.read_table(release.fits.get(model="big").pointwise.name).predicted
    for at in scores[scores.corpus == "alpha"].groupby("emotion").head(2).index:
        page = words(
            client.get("/releases/1/explorer/", {"recording": f"alpha/{scores.position[at]}"})
        )
        assert f"The big model gives {('neutral', 'anger', 'sadness')[predicted[at]]}" in page
        assert f"The speaker intended {scores.emotion[at]}" in page
        assert re.search(r"\+ ALPHA \d\d", page)


def test_the_explorer_keeps_closed_speakers_and_recordings_from_strangers(release, client, admin):
    row = storage.read_table(release.scores.name).query("corpus == 'beta'").iloc[0]
    speakers = Speaker.objects.filter(holding__versions__corpus__slug="beta")
    speaker = speakers.get(recordings__position=row.position)
    position = row.position
    by_speaker = {"sex": speaker.sex, "culture": "PL-pl", "speaker": f"beta/{row.speaker}"}
    for asked in (by_speaker, {"recording": f"beta/{position}"}):
        client.logout()
        refused = client.get("/releases/1/explorer/", asked)
        assert "not open to you, so a new speaker is shown" in words(refused)
        assert "secret" not in refused.text
        client.force_login(admin)
        shown = client.get("/releases/1/explorer/", asked)
        assert f"+ BETA {speaker.code}" in words(shown)
        saved = checked_charts(shown)[0]["usermeta"]
        assert saved["stem"] == "not-public-simulated-release-1"
        assert f"BETA {speaker.code}" in saved["note"]


@pytest.mark.parametrize(
    "model", ["null", "base", "country", "language", "culture", "corpus", "big", "?"]
)
def test_the_explorer_takes_any_model_and_any_address(release, client, model):
    odd = {
        "RC1": "nan",
        "RC2": "1e999",
        "RC3": "-900",
        "sex": "x",
        "corpus": "\0",
        "recording": "/",
    }
    assert "log odds of" in words(client.get("/releases/1/explorer/", odd | {"model": model}))


@pytest.mark.parametrize("key", ["1", "reference"])
def test_it_opens_with_no_group_assumed_and_offers_only_cases_that_it_gets_right(
    release, client, key
):
    address = f"/releases/{key}/explorer/"
    opened = client.get(address).context
    assert opened["choice"].groups == dict.fromkeys(["culture", "sex", "speaker", "corpus"], "*")
    assert "anger" in opened["starts"]
    for emotion, query in opened["starts"].items():
        page = client.get(f"{address}?{query}").context
        assert (page["choice"].typical, page["first"]["emotion"]) == (emotion, emotion)


def test_a_model_that_gets_no_case_right_offers_none_and_cannot_tell(release, client):
    text = words(client.get("/releases/reference/explorer/?model=null&typical=surprise"))
    assert "A typical case of surprise" not in text
    assert re.search("There is no typical case of [a-z, ]*surprise", text)
    assert "Cannot tell" in text


def test_it_does_not_say_that_it_cannot_tell_where_one_emotion_is_far_ahead(release, client):
    address = "/releases/1/explorer/"
    sad = client.get(address, {"model": "base", "typical": "sadness"}).context["choice"].scores
    sliders = {f"RC{at}": 3 * score for at, score in enumerate(sad, 1)}
    text = words(client.get(address, sliders | {"model": "base"}))
    assert ("gives sadness" in text, "Cannot tell" in text) == (True, False)
