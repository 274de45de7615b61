import pytest

from analysis.corpus.listening_studies import ListeningMethod
from analysis.corpus.questions import Question
from registry.intake import drafting
from registry.intake.corpus_data import of_draft
from registry.studies import participation, services
from registry.studies.delivery import delivery_of
from registry.studies.listening.design import Exclusion, Scale
from tests.support.corpora import ELIGIBLE, four_clips
from tests.support.handing_over import handed_over
from tests.support.listening_studies import careless, listen, listening_study
from tests.support.pipeline import drafted, work
from tests.support.studies import joined

pytestmark = pytest.mark.slow

WARMTH = Scale(name="voice_warmth", text="How warm?", low="Cold", high="Warm", points=7)


def test_scales_keep_their_names_and_ends_and_listeners_their_facts(owner):
    study = listening_study(
        owner, emotions=("Angry", "Über-cool"), scales=("valence",), own_scales=(WARMTH,)
    )
    asked = (
        Question(name="home", kind="country", text="From?"),
        Question(name="years", kind="age", text="Age?"),
    )
    services.edit(
        study, by=owner, invitation=study.invitation.model_copy(update={"questions": asked})
    )
    for emotion, answers in (("Angry", {"home": "NA", "years": 40}), ("Über-cool", {})):
        person, _ = joined(study, answers=answers)
        listen(person, lambda _, e=emotion: {"emotion": e, "valence": 2, "voice_warmth": 7})
    draft = handed_over(study)

    corpus = of_draft(draft)
    assert draft.report["ranges"] == {"valence": [1, 5], "voice_warmth": [1, 7]}
    assert corpus.ratings.groupby(["scale", "value"]).size().to_dict() == {
        ("emotion", "anger"): 4,
        ("emotion", "uber cool"): 4,
        ("valence", "2"): 8,
        ("voice_warmth", "7"): 8,
    }
    assert corpus.listeners[["country", "age"]].to_numpy().tolist() == [["NA", 40]]
    assert draft.report["facts"]["dimensions"] == ["valence"]


def test_the_method_accounts_for_everyone_who_consented(owner):
    rules = Exclusion(most_failed_catches=0, least_median_ms=500)
    study = listening_study(owner, votes=9, catch_trials=2, headphone_check=True, exclusion=rules)
    used = listen(joined(study)[0])
    listen(joined(study)[0], careless, response_ms=100)
    listen(joined(study)[0], response_ms=100)
    listen(joined(study)[0], lambda trial: trial.expected)
    listen(joined(study)[0], most=8)
    participation.withdraw(listen(joined(study)[0]))
    listen(joined(study, is_preview=True)[0])

    contents = delivery_of(study).contents()
    method = ListeningMethod.model_validate_json(contents.sheets["metadata.json"])
    assert contents.participants == [used]
    assert (method.recruited, method.withdrawn, method.unfinished) == (6, 1, 1)
    assert {one.rule: one.listeners for one in method.exclusions} == {
        "rated no clip": 1,
        "failed at least 1 of 2 catch trials": 1,
        "heard nothing in more than 25% of their clips": 0,
        "had a median response time below 500 ms": 1,
    }
    assert method.with_headphones == 1


def test_a_corpus_without_labels_gets_them_from_its_listeners(owner):
    sheet = "file,speaker\na.wav,01\nb.wav,01\nc.wav,02\nd.wav,02\n"
    facts = ELIGIBLE | {"elicitation": "natural", "label_source": "perceived"}
    draft = drafted(owner, four_clips() | {"sheet.csv": sheet}, facts=facts)
    drafting.check(draft, by=owner)
    work()
    draft.refresh_from_db()
    assert draft.has_errors
    study = listening_study(owner, draft)
    heard = {"a.wav": "anger", "b.wav": "neutral", "c.wav": "anger", "d.wav": "none of these"}
    listen(joined(study)[0], lambda trial: {"emotion": heard[trial.clip.file]})
    draft = handed_over(study)

    assert not draft.has_errors
    assert of_draft(draft).rows.emotion.tolist() == ["anger", "neutral", "anger", ""]
