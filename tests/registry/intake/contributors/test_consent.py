"""No way out gives a recording to someone whom its speaker has not allowed. All is simulated."""

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from analysis.base.errors import InputError
from registry.catalog import grants
from registry.catalog.access import may_read
from registry.catalog.models import Corpus
from registry.deposits.corpus_package import Contents
from registry.intake import drafting, mending
from registry.intake.contributors import consent
from registry.intake.models import State
from registry.intake.owners import owner_actions
from registry.studies import contributors, participation, services
from registry.studies.listening import sources
from registry.studies.models import Consent
from tests.support.analyses import signed_in
from tests.support.pages import words
from tests.support.pipeline import DECLARED, drafted, hand_in, publish, published, submitted, work
from tests.support.referees import checked, linked
from tests.support.stimuli import unzipped
from tests.support.withdrawals import (
    EVERYTHING,
    NO_AUDIO,
    places_of,
    speakers,
    speakers_in,
    spoken_by,
    table_of,
    withdraw,
)

pytestmark = pytest.mark.slow

OPEN = {"audio_access": "open", "table_access": "open"}
CLIP = "/api/v1/corpora/simulated/recordings/0/audio/"


@pytest.fixture
def people(owner):
    """Return a speaker who keeps their audio closed, and one who shares it."""
    return speakers(owner, NO_AUDIO, EVERYTHING)


def renamed(files, people):
    """Return the same sounds under names and speakers that hold no code."""

    def plain(text):
        return text.replace(people[0].code, "anna").replace(people[1].code, "ben")

    return {plain(path): plain(c) if isinstance(c, str) else c for path, c in files.items()}


def test_a_drafts_terms_cannot_open_the_audio(owner, people):
    draft = drafted(owner, spoken_by(people), **OPEN)
    contributors.tie(draft, people)
    client = signed_in(owner)

    assert (draft.audio_access, draft.table_access) == ("never", "open")
    change = {"audio_access": "request"}
    reply = client.patch(f"/api/v1/submissions/{draft.pk}/", change, "application/json")
    assert reply.status_code == 400
    assert "1 speaker did not agree" in reply.text
    page = words(client.get(f"/submissions/{draft.pk}/terms/"))
    assert f"did not agree to their recordings being shared: {people[0].code}." in page
    assert people[1].code not in page


def test_someone_who_has_withdrawn_is_not_named_as_having_refused(owner, people):
    draft = drafted(owner, spoken_by(people), **OPEN)
    contributors.tie(draft, people)
    contributors.follow_withdrawal(people[1])
    assert consent.limiting_codes(draft) == [people[0].code]


def test_no_way_out_of_a_corpus_plays_them(owner, reviewer, stranger, people):
    corpus = published(owner, reviewer, spoken_by(people), **OPEN)
    study = people[0].study
    services.end(study, by=owner)
    services.delete(study, by=owner)

    assert corpus.audio_access == "never"
    with pytest.raises(InputError, match="must stay closed"):
        owner_actions.set_access(corpus, by=owner, audio_access="open")
    assert people[0].code in words(signed_in(owner).get("/corpora/simulated/manage/"))
    assert set(sources.rows_of(corpus.version.submission).speaker) == {people[1].code}
    _, address = linked(corpus.version.submission, with_audio=True)
    assert Client().get(f"{address}clips/0.flac").status_code == 403
    assert "Not every speaker has agreed" in Client().get(f"{address}recordings/").text
    # It holds even if some fault should write wider terms.
    for access in ("request", "open"):
        Corpus.objects.update(audio_access=access)
        corpus.refresh_from_db()
        if access == "request":
            asked = grants.ask(
                corpus, by=stranger, purpose="Mine", accepted=corpus.agreement_digest
            )
            grants.decide(asked, by=owner, grant=True)
        client = signed_in(stranger)
        for address in (CLIP, "/api/v1/corpora/simulated/export/huggingface/"):
            assert client.get(address).status_code == 403, address
        assert b".flac" not in client.get("/api/v1/corpora/simulated/export/audformat/").getvalue()
        assert not Contents.of(corpus.version).audio
    assert signed_in(owner).get(CLIP).status_code == 200
    assert signed_in(reviewer).get(CLIP).status_code == 200


def test_stimuli_and_the_commands_pass_on_only_what_is_allowed(owner, reviewer, people, tmp_path):
    files = spoken_by(people)
    for path, content in files.items():
        (tmp_path / "given" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "given" / path).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
    options = ["--slug", "simulated", "--set", "audio_access=open", "--approve", "--no-refit"]
    call_command("import_corpus", str(tmp_path / "given"), *options)

    assert Corpus.objects.get(slug="simulated").audio_access == "never"
    with pytest.raises(CommandError, match="1 speaker did not agree"):
        call_command("export_corpus", "simulated", "--format=audformat", f"--out={tmp_path}/out")
    asked = {"corpus": "simulated", "emotions": "anger", "sex": "any", "tolerance": 5}
    client = signed_in(reviewer)
    one = unzipped(client.get("/stimuli.zip", asked | {"per_emotion": 1}).getvalue())
    assert people[1].code in one["conditions.csv"].decode()
    assert client.get("/stimuli.zip", asked | {"per_emotion": 2}).status_code == 400
    participation.withdraw(people[1])
    with pytest.raises(CommandError, match="has just withdrawn"):
        call_command("export_corpus", "simulated", f"--out={tmp_path}/out.csv")


def test_a_new_owner_hears_nothing_even_after_a_correction(owner, reviewer, stranger, people):
    published(owner, reviewer, spoken_by(people), table_access="open")
    facts = {"languages": ["de"]}
    corpus = publish(submitted(stranger, kind="listing", purpose="takeover", facts=facts), reviewer)
    draft = mending.start_from_last(corpus, by=stranger, audio_access="open")
    work()

    assert corpus.owner == stranger
    assert may_read(stranger, corpus, "table")
    assert not may_read(stranger, corpus, "audio")
    assert draft.audio_access == "never"
    assert signed_in(stranger).get(draft.get_absolute_url()).status_code == 200
    assert signed_in(stranger).get(f"/submissions/{draft.pk}/clips/0.flac").status_code == 404


def test_other_names_shed_neither_the_limit_nor_a_withdrawal(owner, people):
    files = spoken_by(people)
    checked(drafted(owner, files))
    draft = checked(drafted(owner, renamed(files, people), "again", **OPEN))
    assert draft.audio_access == "never"
    assert consent.limiting_codes(draft) == [people[0].code]

    withdraw(people[0])

    draft.refresh_from_db()
    assert [row["speaker"] for row in draft.report["speakers"]] == ["ben"]
    assert not places_of(["anna", "Town0ville"])
    drafting.edit(draft, by=owner, audio_access="open")


def test_the_same_sound_in_a_strangers_corpus_is_not_theirs(owner, reviewer, stranger, people):
    files = spoken_by(people)
    checked(drafted(owner, files, "own"))
    corpus = published(stranger, reviewer, renamed(files, people), **OPEN)
    withdraw(people[0])

    assert speakers_in(corpus) == {"anna", "ben"}
    assert Client().get(CLIP).status_code == 200


def test_leaving_them_out_of_a_new_version_lets_the_others_be_heard(owner, reviewer, people):
    corpus = published(owner, reviewer, spoken_by(people), table_access="open")
    first = corpus.version
    draft = mending.start_from_last(corpus, by=owner, **DECLARED)
    work()
    terms = {"audio_access": "never", "table_access": "open", "action": "leave_out"} | DECLARED
    assert signed_in(owner).post(f"/submissions/{draft.pk}/terms/", terms).status_code == 302
    work()
    drafting.edit(draft, by=owner, audio_access="open")
    corpus = publish(hand_in(draft), reviewer)

    assert speakers_in(corpus) == {people[1].code}
    assert Client().get(CLIP).status_code == 200
    assert not Contents.of(first).audio
    assert all(one.audio.storage.exists(one.audio.name) for one in first.data.recordings.all())
    withdraw(people[0])
    corpus.refresh_from_db()
    assert corpus.version.number == 2
    assert places_of([people[0].code]) == {"studies_participant.code"}


def test_a_speaker_who_refused_features_enters_no_draft(owner):
    people = speakers(owner, [Consent.TAKING_PART, Consent.AUDIO], EVERYTHING)
    draft = drafted(owner, table_of(people), kind="table")
    with pytest.raises(InputError, match="did not agree to this use"):
        contributors.tie(draft, people)

    assert hand_in(draft).state == State.DRAFT
    assert [row["speaker"] for row in checked(draft).report["speakers"]] == [people[1].code]
