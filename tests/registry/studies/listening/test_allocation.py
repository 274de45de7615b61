from collections import Counter
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from registry.studies import participation, services
from registry.studies.invitation import Language
from registry.studies.listening import allocation
from registry.studies.listening.models import Trial, TrialKind
from registry.studies.listening.progress import progress
from registry.studies.tasks import NoRoomError, task_of
from tests.support.listening_studies import (
    attentive,
    careless,
    listen,
    listening_study,
    with_clips,
)
from tests.support.studies import consented, joined
from tests.support.threads import in_threads


def listener(study, **options):
    return joined(study, **options)[0]


def clips_of(participant, kind=TrialKind.RATING):
    return list(participant.trials.filter(kind=kind).values_list("clip", flat=True))


def votes(study):
    given = Counter(Trial.objects.votes(study).values_list("clip", flat=True))
    return [given[clip.pk] for clip in study.listening.clips.all()]


def test_a_session_is_balanced_and_shuffled_and_has_a_clip_twice_only_as_a_repeat(owner):
    design = {"session_clips": 12, "practice": 2, "repeats": 2, "catch_trials": 2, "votes": 4}
    study = with_clips(listening_study(owner, **design))
    orders = set()
    for _ in range(8):
        person = listener(study)
        trials = list(person.trials.select_related("clip"))
        rated = [trial.clip for trial in trials if trial.kind == TrialKind.RATING]
        assert Counter(clip.emotion for clip in rated) == {"anger": 6, "neutral": 6}
        assert Counter(clip.speaker for clip in rated) == {"s0": 4, "s1": 4, "s2": 4}
        assert [trial.kind for trial in trials[:2]] == ["practice"] * 2
        assert len({*clips_of(person), *clips_of(person, "practice")}) == 14
        assert [(t.number, t.total) for t in trials[2:]] == [(n, 16) for n in range(1, 17)]
        repeats = [trial for trial in trials if trial.kind == TrialKind.REPEAT]
        assert len({trial.clip for trial in repeats}) == 2
        for repeat in repeats:
            first = person.trials.get(clip=repeat.clip, kind=TrialKind.RATING)
            assert repeat.position - first.position > allocation.REPEAT_GAP
        assert len({t.expected["emotion"] for t in trials if t.kind == TrialKind.CATCH}) == 2
        orders.add(tuple(clip.emotion for clip in rated))
    assert len(orders) == 8
    assert set(allocation.votes_taken(study.listening, "en").values()) == {4}


def test_someone_whose_place_went_while_they_read_the_questions_is_turned_away(owner):
    study = listening_study(owner, votes=1)
    slow = consented(study)[0]
    listener(study)
    with pytest.raises(NoRoomError):
        participation.begin(slow, {})


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_every_clip_ends_at_its_target_or_one_above_whatever_people_do(owner, seed):
    study = with_clips(listening_study(owner, session_clips=5, votes=3, catch_trials=2, repeats=1))
    random = Random(seed)
    absent = []
    fates = Counter()

    def sometimes_deaf(trial):
        return attentive(trial) if trial.expected or random.random() > 0.1 else None

    while task_of(study).has_room() or absent:
        if not task_of(study).has_room():  # those who left come back only when all is done
            person = absent.pop()
            participation.come_back(person)
            listen(person, sometimes_deaf)
            continue
        person = listener(study)
        fate = random.choice(["finishes", "finishes", "leaves", "withdraws", "is excluded"])
        fates[fate] += 1
        if fate == "leaves":
            participation.release([listen(person, most=random.randrange(8))])
            absent.append(person)
        else:
            listen(person, careless if fate == "is excluded" else sometimes_deaf)
        if fate == "withdraws":
            participation.withdraw(person)

    assert len(fates) == 4
    assert set(votes(study)) <= {3, 4}
    ratings = list(Trial.objects.filter(kind="rating").values_list("participant", "clip"))
    assert len(set(ratings)) == len(ratings)
    [done] = progress(study)
    assert (done.used, done.wanted, done.under_way, done.complete_clips) == (72, 72, 0, 24)


def test_someone_who_comes_back_keeps_their_answers_and_gets_a_session_of_the_same_length(owner):
    design = {"session_clips": 10, "practice": 2, "repeats": 2, "catch_trials": 2}
    study = with_clips(listening_study(owner, **design))
    person = listen(listener(study), most=7)
    before = list(person.trials.values_list("key", "answers"))[:8]
    participation.release([person])
    assert allocation.votes_taken(study.listening, "en") == {}
    participation.come_back(person)
    assert list(person.trials.values_list("key", "answers"))[:8] == before
    kinds = Counter(person.trials.values_list("kind", flat=True))
    assert kinds == {"practice": 2, "rating": 10, "repeat": 2, "catch": 2}
    assert sum(votes(study)) == 0
    listen(person)
    assert sum(votes(study)) == 10


def test_late_answers_count_only_up_to_one_vote_above_the_target(owner):
    study = listening_study(owner, votes=1)
    late = []
    for _ in range(3):
        late.append(listen(listener(study), most=3))
        participation.release(late[-1:])
    listen(listener(study))
    for person in late:
        participation.come_back(person)
        assert listen(person).state == "finished"
    assert votes(study) == [2] * 4
    assert Trial.objects.answered().count() == 16


def test_the_last_session_is_as_long_as_the_others(owner):
    study = with_clips(listening_study(owner, votes=1, session_clips=10))
    assert [len(clips_of(listen(listener(study)))) for _ in range(3)] == [10, 10, 10]
    assert Counter(votes(study)) == {1: 18, 2: 6}
    assert not task_of(study).has_room()


@pytest.mark.parametrize("per_language", [True, False])
def test_each_language_gives_its_own_votes_unless_they_are_pooled(owner, per_language):
    study = listening_study(owner, votes=1, votes_per_language=per_language)
    [english] = study.invitation.languages
    languages = (english, Language(code="de", name="Deutsch", words=english.words))
    invitation = study.invitation.model_copy(update={"languages": languages})
    services.edit(study, by=owner, invitation=invitation)
    listen(listener(study, language="en"))
    task = task_of(study)
    assert not task.has_room("en")
    assert task.has_room("de") == task.has_room() == per_language
    expected = [("en", 4), ("de", 0)] if per_language else [("", 4)]
    assert [(pool.language, pool.used) for pool in progress(study)] == expected


def test_a_preview_takes_no_clip_and_works_in_a_full_study(owner):
    study = listening_study(owner, votes=1)
    listen(listener(study, is_preview=True))
    listen(listener(study))
    assert len(clips_of(listen(listener(study, is_preview=True)))) == 4
    assert votes(study) == [1] * 4
    assert Trial.objects.answered().count() == 4


def test_people_who_begin_at_once_do_not_get_the_same_votes(owner):
    study = with_clips(listening_study(owner, votes=2, session_clips=6))
    in_threads(lambda _: listener(type(study).objects.get(pk=study.pk)), 8)
    assert list(allocation.votes_taken(study.listening, "en").values()) == [2] * 24


def test_planning_takes_no_more_queries_for_many_clips(owner):
    study = listening_study(owner, session_clips=4)
    counts = []
    for takes in (1, 500):
        with_clips(study, takes=takes)
        with CaptureQueriesContext(connection) as queries:
            listener(study)
        counts.append(len(queries))
    assert counts[1] <= counts[0]
