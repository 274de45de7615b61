import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from scipy.signal import resample_poly

from analysis.base import isolation
from registry.analyses import trial
from tests.support.corpora import speech, wav
from tests.support.pages import words
from tests.support.pipeline import stored
from tests.support.processes import eventually

HTMX = {"HX-Request": "true"}


def send(client, headers=None, **clips):
    files = {field: SimpleUploadedFile("a.wav", audio) for field, audio in clips.items()}
    return client.post("/releases/1/explorer/trial/", files, headers=headers)


def test_two_clips_lead_to_an_address_with_their_shifts_and_are_not_kept(release, client):
    before = stored()
    higher = resample_poly(speech(), 4, 5)
    response = send(client, ordinary=wav(speech()), clip=wav(higher / 10))
    assert response.status_code == 303
    path, _, query = response.url.partition("?")
    shifts = QueryDict(query)
    assert path == "/releases/1/voice/"
    assert float(shifts["pitch"]) == pytest.approx(12 * np.log2(5 / 4), abs=0.3)
    assert float(shifts["level"]) == pytest.approx(-20, abs=0.5)
    assert f"Pitch: higher by {float(shifts['pitch']):.1f}" in words(client.get(response.url))
    assert stored() == before


@pytest.mark.parametrize(
    ("audio", "cause"),
    [
        (b"not audio", "cannot be decoded"),
        (wav(np.zeros(16000)), "no voice in it"),
        (wav(np.zeros(61 * 16000)), "longer than the limit"),
        (bytes(2_100_000), "larger than the limit of 2 MB"),
    ],
    ids=range(4),
)
def test_a_clip_that_cannot_be_tried_is_named_with_the_cause(
    release, client, settings, audio, cause
):
    settings.MAX_TRIAL_BYTES = 2 * 10**6
    response = send(client, ordinary=audio, clip=wav(speech()))
    assert (response.status_code, cause in response.text) == (400, True)
    assert "Your ordinary voice: " in response.text


def test_one_clip_gets_no_guess_and_leaves_the_form_as_it_is(release, client):
    response = send(client, HTMX, clip=wav(speech()))
    assert "Record or choose two clips" in response.text
    assert (response.status_code, "<form" in response.text) == (200, False)


def test_trials_have_a_quota_that_a_forged_address_does_not_lift(release, client, settings):
    settings.MAX_TRIALS_PER_HOUR = 1
    clips = {"ordinary": wav(speech()), "clip": wav(speech())}
    assert "/voice/?pitch=0.00&" in send(client, HTMX, **clips)["HX-Redirect"]
    client.defaults["HTTP_X_FORWARDED_FOR"] = "127.0.0.2"
    assert "The limit is 1 trial an hour" in send(client, **clips).text


@pytest.mark.slow
def test_the_form_s_page_gets_ready_the_child_that_then_measures_the_clips(
    release, client, monkeypatch
):
    eventually(lambda: not trial._getting_ready.locked())
    monkeypatch.setattr(isolation, "_resting", [])
    client.get("/releases/1/voice/")
    [child] = eventually(lambda: isolation._resting)
    loaded = child.call(eval, "list(__import__('sys').modules)", seconds=60)
    assert {"opensmile", "scipy.signal"} <= set(loaded)
    assert send(client, ordinary=wav(speech()), clip=wav(speech())).status_code == 303
    assert isolation._resting == [child]
