import io
from random import Random

import numpy as np
import pytest
import soundfile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from registry.core import storage
from registry.studies.listening import allocation, audio
from registry.studies.listening.attention import verdicts
from registry.studies.listening.models import Trial
from registry.studies.words import words_of
from tests.support.corpora import four_clips, speech, wav
from tests.support.listening_studies import (
    answer_to,
    attentive,
    careless,
    listening_study,
    send,
    state_of,
)
from tests.support.referees import TELLING, all_text, checked_draft, telling_files
from tests.support.studies import joined
from tests.support.threads import in_threads


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(allocation, "random", Random(0))


def samples_at(address):
    return soundfile.read(io.BytesIO(Client().get(address).content))[0]


def go_through(token, answers=attentive):
    """Yield each trial as the page sees it and as it is stored, and answer it."""
    shown = state_of(token)["trial"]
    while shown:
        trial = Trial.objects.get(key=shown["id"])
        yield shown, trial
        shown = send(token, answer_to(trial, answers(trial))).json()["trial"]


@pytest.mark.slow
def test_nothing_but_the_sound_tells_a_clip_or_a_repeat(owner):
    draft = checked_draft(owner, telling_files())
    study = listening_study(owner, draft, session_clips=6, practice=1, repeats=2, catch_trials=1)
    person, token = joined(study)
    addresses = []
    for shown, trial in go_through(token):
        assert set(shown) == set("id stage number total audio following_audio instruction".split())
        assert shown["stage"] == ("practice" if trial.kind == "practice" else "rating")
        if trial.kind == "catch":
            value = trial.expected["emotion"]
            told = {"question": "emotion", "value": value, "label": f"emotion.{value}"}
            assert (shown["audio"], shown["instruction"]) == (None, told)
            continue
        addresses.append(shown["audio"])
        reply = Client().get(shown["audio"])
        seen = all_text(reply) + str(shown)
        assert not TELLING.search(seen)
        assert not any(word in seen for word in (trial.clip.checksum, "anger", "neutral", "repeat"))
        assert not {"ETag", "Last-Modified", "Content-Disposition"} & set(reply.headers)
        assert "no-store" in reply["Cache-Control"]
        heard = soundfile.read(io.BytesIO(reply.content), dtype="int16")[0]
        stored = soundfile.read(io.BytesIO(storage.read(trial.clip.audio)), dtype="int16")[0]
        assert len(reply.content) == 44 + 2 * len(heard)  # a bare header, and no tag
        assert np.array_equal(heard, np.pad(stored, (0, int(trial.key, 16) % audio.MOST_PADDING)))
    assert len(set(addresses)) == 9
    person.refresh_from_db()
    assert person.state == "finished"
    assert Trial.objects.votes(study).count() == 6


@pytest.mark.slow
def test_only_ones_own_next_two_clips_can_be_fetched_and_only_until_they_are_answered(owner):
    study = listening_study(owner)
    person, token = joined(study)
    other = joined(study)[0]
    trials = [*person.trials.all(), other.trials.first()]

    def statuses():
        addresses = [reverse("listening-audio", args=[token, trial.key]) for trial in trials]
        return [Client().get(address).status_code for address in addresses]

    assert statuses() == [200, 200, 404, 404, 404]
    for trial in trials[1:]:  # answers out of turn open nothing
        send(token, answer_to(trial, attentive(trial)))
    assert not Trial.objects.answered().exists()
    send(token, answer_to(trials[0], attentive(trials[0])))
    assert statuses() == [404, 200, 200, 404, 404]
    assert len(list(go_through(token))) == 3
    assert set(statuses()) == {409}


def test_a_player_can_ask_for_ranges(owner):
    address = state_of(joined(listening_study(owner))[1])["trial"]["audio"]
    whole = Client().get(address)
    part = Client().get(address, headers={"Range": "bytes=1000-1999"})
    assert (whole["Content-Type"], whole["Accept-Ranges"]) == ("audio/wav", "bytes")
    assert (part.status_code, part.content) == (206, whole.content[1000:2000])
    assert part["Content-Range"] == f"bytes 1000-1999/{len(whole.content)}"


def test_an_answer_is_saved_once_however_often_it_is_sent_and_in_few_queries(owner):
    person, token = joined(listening_study(owner))
    first, second, *_ = person.trials.all()
    sent = answer_to(first, {"emotion": "anger"}, response_ms=1234) | {"plays": 2}
    replies = in_threads(lambda _: send(token, sent).json(), 4)
    replies.append(send(token, sent | {"answers": {"emotion": "neutral"}}).json())
    assert {reply["trial"]["id"] for reply in replies} == {second.key}
    saved = Trial.objects.answered().values_list("key", "answers", "response_ms", "plays")
    assert list(saved) == [(first.key, {"emotion": "anger"}, 1234, 2)]
    with CaptureQueriesContext(connection) as queries:
        send(token, answer_to(second, {"emotion": "anger"}))
    assert len(queries) <= 7  # with BEGIN and COMMIT


def test_an_answer_that_does_not_fit_the_questions_is_refused(owner):
    study = listening_study(owner, scales=["valence"], none_of_these=False)
    person, token = joined(study)
    good = answer_to(person.trials.first(), {"emotion": "anger", "valence": 1})
    answers = [
        {"emotion": "anger"},
        {"emotion": "none of these", "valence": 1},
        {"emotion": "anger", "valence": 1, "arousal": 1},
        *({"emotion": "anger", "valence": value} for value in (0, 6, 1.5, "1", True, None, [1])),
    ]
    faults = [{"answers": given} for given in answers]
    faults += [{"plays": 0}, {"response_ms": -1}, {"heard_nothing": True}, {"trial": None}]
    for body in [*(good | fault for fault in faults), "", "[]", b"\xff", "[" * 20_000]:
        reply = send(token, body)
        assert (reply.status_code, reply.json()) == (400, {"error": "answer.invalid"}), body
    assert not Trial.objects.answered().exists()
    assert send(token, good | {"response_ms": 10**30}).status_code == 200


def test_the_options_keep_one_order_for_a_person_and_differ_between_people(owner):
    emotions = [f"emotion {number}" for number in range(20)]  # too many to agree by chance
    own = {"name": "warmth", "text": "How warm?", "low": "Cold", "high": "Warm"}
    study = listening_study(owner, emotions=emotions, scales=["arousal"], own_scales=[own])
    tokens = [joined(study)[1] for _ in range(2)]
    first, second, again = (state_of(token)["questions"] for token in [*tokens, tokens[0]])
    assert first == again != second
    values = [option["value"] for option in first[0]["options"]]
    assert (sorted(values[:-1]), values[-1]) == (sorted(emotions), "none of these")
    keys = [option["label"] for option in first[0]["options"]] + [first[0]["text"]]
    keys += [scale[part] for scale in first[1:] for part in ("text", "low", "high")]
    assert {*keys, "catch.instruction", "answer.invalid"} <= set(words_of(study, "en"))


@pytest.mark.slow
def test_the_headphone_check_can_be_passed_from_its_sound_and_has_a_second_attempt(owner):
    study = listening_study(owner, headphone_check=True, exclusion={"needs_headphones": True})
    listener, token = joined(study)

    def by_ear(trial):
        if trial.kind != "headphones":
            return attentive(trial)
        ears = samples_at(reverse("listening-audio", args=[token, trial.key]))
        return {"interval": int(np.abs(ears[:, 0] - ears[:, 1]).argmax() // 66_150) + 1}

    def steps(token, answers):
        shown = [shown for shown, _ in go_through(token, answers)]
        return [(s["attempt"], s["number"]) for s in shown if s["stage"] == "headphones"]

    assert steps(token, by_ear) == [(1, number) for number in range(1, 7)]
    guesser, other_token = joined(study)
    assert steps(other_token, careless) == [(a, n) for a in (1, 2) for n in range(1, 7)]
    found = verdicts(study)
    assert (found[listener.pk].headphones, found[listener.pk].is_used) == (True, True)
    assert (found[guesser.pk].headphones, found[guesser.pk].is_used) == (False, False)


@pytest.mark.parametrize("is_equal", [False, True])
def test_the_volume_is_set_at_the_level_that_the_clips_then_have(owner, is_equal):
    files = four_clips()
    for seed, (name, level) in enumerate({"a": -50, "b": -40, "c": -40, "d": -30}.items()):
        gain = 10 ** ((level - audio.speech_level(speech(seed))) / 20)
        files[f"{name}.wav"] = wav(speech(seed) * gain)
    token = joined(listening_study(owner, checked_draft(owner, files), equal_loudness=is_equal))[1]
    murmur = samples_at(state_of(token)["volume"])
    levels = [audio.speech_level(samples_at(shown["audio"])) for shown, _ in go_through(token)]
    assert sorted(levels) == pytest.approx([-26] * 4 if is_equal else [-50, -40, -40, -30], abs=0.3)
    assert 20 * np.log10(murmur.std()) == pytest.approx(np.median(levels), abs=0.3)
