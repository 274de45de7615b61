"""From accepted voice messages to a draft, its labels and its publication."""

import pytest

from registry.intake import drafting, reports
from registry.studies import handing_over
from registry.studies.listening import services as listening
from tests.support.corpora import ELIGIBLE
from tests.support.handing_over import handed_over
from tests.support.listening_studies import listen
from tests.support.pipeline import DECLARED, hand_in, publish
from tests.support.studies import joined, opened
from tests.support.voice_messages import Messenger, accept_all, collection

pytestmark = pytest.mark.slow


@pytest.fixture
def study(owner):
    return opened(collection(owner))


def names_in(draft):
    return sorted(upload.path.rpartition("/")[2] for upload in draft.uploads.all())


def test_only_accepted_messages_that_listeners_may_hear_enter_the_draft(study):
    person = Messenger(study).do_all()
    assert "that you have accepted" in handing_over.obstacle(study)
    Messenger(study, consents=["taking_part", "features"]).do_all()
    Messenger(study, is_preview=True).do_all()
    Messenger(study).send()
    accept_all(study)
    person.be_screened(action="ask")  # they have finished once, so they stay in
    person.send()
    draft = handed_over(study)
    code = person.participant.code
    messages = [f"{code}_message_{number}.flac" for number in (1, 2)]
    assert names_in(draft) == [*messages, "recordings.csv", "speakers.csv"]
    assert (draft.facts["elicitation"], draft.facts["label_source"]) == ("natural", "perceived")
    errors = [one["code"] for one in draft.report["problems"] if one["severity"] == "error"]
    assert errors == ["awaits_listeners"]


def test_a_message_in_a_draft_is_not_deleted_as_if_that_were_its_only_copy(study):
    person = Messenger(study).do_all()
    accept_all(study)
    handed_over(study)
    assert "withdraw from the study" in person.press(remove=1).context["fault"]
    page = person.be_screened(action="refuse", number=1, reason="private")
    assert "Update the draft to remove it" in page.text
    assert len(names_in(handed_over(study))) == 3


def test_listeners_give_the_draft_its_labels_and_it_is_published(study, owner, reviewer):
    first, second = (Messenger(study).do_all().participant.code for _ in range(2))
    accept_all(study)
    draft = handed_over(study)
    design = listening.usual_design(draft)
    design = design.model_copy(update={"votes": 2, "catch_trials": 0, "practice": 0})
    listeners = opened(listening.create(owner, "Simulated listeners", draft, design))

    def heard(trial):
        return {"emotion": "anger" if trial.clip.file.endswith("_1.flac") else "neutral"}

    for _ in range(2):
        listen(joined(listeners)[0], heard)
    handed_over(listeners)
    draft = handed_over(study)  # the ratings outlast an update of the messages
    rows = reports.corpus_data(draft).rows.sort_values("file")
    assert rows.groupby("speaker").emotion.agg(list).to_dict() == {
        first: ["anger", "neutral"],
        second: ["anger", "neutral"],
    }
    drafting.edit(draft, by=owner, facts=ELIGIBLE | draft.facts, **DECLARED)
    corpus = publish(hand_in(draft), reviewer)
    assert corpus.version.label_source == "perceived"
