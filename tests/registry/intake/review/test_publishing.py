import numpy as np
import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.utils import timezone

from analysis.base.isolation import CrashError, isolated
from analysis.features import egemaps, sets
from analysis.reading.files import decoding
from registry.catalog import tables
from registry.catalog.models import Corpus, Holding, Rating, Recording
from registry.core import storage
from registry.intake import drafting
from registry.intake.checks import lookalikes
from registry.intake.models import ConflictError
from registry.intake.owners import owner_actions
from registry.intake.review import decisions
from registry.jobs.models import Job
from tests.support.corpora import (
    ELIGIBLE,
    feature_table,
    four_clips,
    speech,
    table_file,
    wav,
    zipped,
)
from tests.support.pipeline import drafted, hand_in, publish, published, stored, submitted, work
from tests.support.threads import in_threads


def extracted():
    return sum(len(job.arguments["copies"]) for job in Job.objects.filter(kind="features.extract"))


@pytest.mark.slow
def test_approval_publishes_rows_features_and_ratings_closed_by_default(owner, reviewer):
    noise = wav(np.random.default_rng(0).normal(scale=0.05, size=16000))
    files = four_clips() | {
        "d.wav": noise,
        "people.csv": "speaker,age,dialect\n1,30,north\n2,,\n",
        "votes.csv": "file,rater,scale,value\nc.wav,r1,Valence,3\n",
    }
    corpus = published(owner, reviewer, {"corpus.zip": zipped(files)})
    holding = corpus.version.holding
    first, *_, last = holding.recordings.all()

    assert (corpus.owner, corpus.audio_access, corpus.table_access) == (owner, "never", "never")
    assert (first.speaker.code, first.speaker.age, first.speaker.extra) == (
        "01",
        30,
        {"dialect": "north"},
    )
    assert (first.flags, last.flags) == ("", "unvoiced")
    assert Rating.objects.values_list("recording__file", "scale", "value").get() == (
        "c.wav",
        "valence",
        "3",
    )
    np.testing.assert_array_equal(tables.features(holding).iloc[0], egemaps.extract(wav(speech(0))))
    assert holding.feature_tables.get().extractor == egemaps.EXTRACTOR
    assert (corpus.version.label_source, corpus.version.emotions) == (
        "intended",
        ["anger", "neutral"],
    )


@pytest.mark.slow
def test_a_new_version_extracts_only_new_audio_and_inherits_its_facts(owner, reviewer):
    first = published(owner, reviewer, facts=ELIGIBLE | {"year": 2001, "licence": "MIT"}).version
    second = published(owner, reviewer, four_clips(seed=1), facts={"licence": ""}).version
    assert extracted() == 5
    np.testing.assert_array_equal(
        tables.features(second.holding)[:3], tables.features(first.holding)[1:]
    )
    assert (second.number, second.year, second.licence, first.licence) == (2, 2001, "", "MIT")


def test_a_submitted_table_is_published_with_no_extraction(owner, reviewer):
    table = feature_table(rows=8)
    holding = published(owner, reviewer, {"t.csv": table_file(table)}, kind="table").version.holding
    assert (extracted(), holding.has_audio, holding.seconds) == (0, False, None)
    assert not holding.feature_tables.get().extracted_here
    np.testing.assert_allclose(tables.features(holding), table[egemaps.names()], rtol=1e-6)


@pytest.mark.slow
def test_a_failed_publication_leaves_nothing_visible_and_can_be_retried(
    owner, reviewer, monkeypatch
):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    submission = submitted(owner)
    decisions.approve(submission, by=reviewer, revision=submission.revision)
    with monkeypatch.context() as patch:
        patch.setattr(storage, "sha256", full_disk)
        work()
    submission.refresh_from_db()
    assert (submission.state, submission.job.error.split(":")[0]) == (
        "failed",
        "No space left on device",
    )
    assert (
        Corpus.objects.count(),
        Holding.objects.count(),
        Recording.objects.count(),
        stored("holdings"),
    ) == (0, 0, 0, [])

    decisions.retry(submission, by=reviewer, revision=submission.revision)
    work()
    assert Corpus.objects.held().get().version.holding.recordings.count() == 4


def test_a_refused_archive_leaves_nothing_in_the_storage(owner):
    submission = hand_in(drafted(owner, {"c.zip": zipped(four_clips() | {"../x.wav": "x"})}))
    assert "leads outside" in submission.report["problems"][0]["message"]
    assert stored(f"{submission.folder}/files") == []


def test_several_archives_with_the_same_names_are_folders(owner):
    files = {f"{speaker}.zip": zipped({"anger.wav": wav(speech(speaker))}) for speaker in (1, 2)}
    submission = submitted(owner, files, reading={"pattern": "{speaker}/{emotion}"})
    assert submission.report["measured"]["n_speakers"] == 2


def test_a_likely_duplicate_is_found_by_name_alias_and_doi(owner, reviewer):
    published(
        owner,
        reviewer,
        kind="listing",
        facts={"name": "EMO-DB", "aliases": ["Berlin"], "doi": "10.1234/ab"},
    )
    for facts in (
        {"name": "emodb"},
        {"name": "X", "aliases": ["BERLIN"]},
        {"name": "X", "doi": "10.1234/AB"},
    ):
        [problem] = submitted(owner, slug="other", kind="listing", facts=facts).report["problems"]
        assert "as EMO-DB" in problem["message"]
    assert lookalikes.by_facts({"name": "EMO"}) == []


@pytest.mark.slow
def test_a_match_with_closed_audio_is_shown_to_reviewers_only(owner, stranger, reviewer):
    corpus = published(owner, reviewer)
    copy = submitted(stranger, four_clips(seed=1), slug="copy", facts=ELIGIBLE | {"name": "Copy"})
    assert lookalikes.visible_audio_matches(copy, reviewer) == {"simulated": 3}
    assert lookalikes.visible_audio_matches(copy, stranger) == {}
    assert "simulated" not in str(copy.report) + storage.read(copy.tables["problems"]).decode()

    owner_actions.set_access(
        corpus, by=owner, audio_access="open", table_access="never", agreement=""
    )
    assert lookalikes.visible_audio_matches(copy, stranger) == {"simulated": 3}


@pytest.mark.parametrize("remove_audio", [False, True])
def test_withdrawal_leaves_a_tombstone_refits_and_removes_audio_if_asked(
    owner, stranger, reviewer, remove_audio
):
    corpus = publish(submitted(owner), reviewer, refit=False)
    copy = Recording.objects.first().audio.name
    with pytest.raises(PermissionDenied):
        owner_actions.withdraw(corpus, by=stranger, reason="Mine.")
    owner_actions.withdraw(
        corpus, by=owner, reason="Consent was revoked.", remove_audio=remove_audio
    )
    work()

    assert (Corpus.objects.listed().count(), Corpus.objects.published().count()) == (0, 1)
    assert Job.objects.filter(kind="releases.refit").count() == 1
    assert default_storage.exists(copy) != remove_audio
    assert (
        any(storage.read(name).startswith((b"RIFF", b"fLaC")) for name in stored()) != remove_audio
    )


@pytest.mark.slow
def test_a_listing_for_a_withdrawn_corpus_does_not_bring_its_data_back(owner, reviewer):
    owner_actions.withdraw(published(owner, reviewer), by=owner, reason="Consent was revoked.")
    assert published(owner, reviewer, kind="listing").version.holding is None


def test_unpacking_survives_other_writers_between_its_steps(owner, monkeypatch):
    def write_elsewhere(*_):
        in_threads(lambda _: Job.objects.update(heartbeat=timezone.now()), 1)

    monkeypatch.setattr("registry.intake.uploads.unpacking.ROWS_AT_ONCE", 2)
    monkeypatch.setattr("registry.jobs.attempts.Attempt.report", write_elsewhere)
    assert submitted(owner).report["measured"]["n_recordings"] == 4


@pytest.mark.slow
def test_a_version_submitted_before_a_withdrawal_cannot_be_approved_after_it(owner, reviewer):
    corpus = published(owner, reviewer)
    pending = submitted(owner, four_clips(4))
    owner_actions.withdraw(corpus, by=owner, reason="Consent was revoked.")
    with pytest.raises(ConflictError):
        decisions.approve(pending, by=reviewer, revision=pending.revision)


@pytest.mark.slow
def test_what_crashed_once_is_tried_again_in_the_next_check_and_version(
    owner, reviewer, monkeypatch
):
    def crashing_once(function, *arguments, **options):
        if function not in crashed:
            crashed.add(function)
            raise CrashError("The decoder crashed on it.")
        return isolated(function, *arguments, **options)

    crashed = set()
    for module in (decoding, sets):
        monkeypatch.setattr(module, "isolated", crashing_once)
    draft = drafted(owner)
    drafting.check(draft, by=owner)
    work()
    draft.refresh_from_db()
    assert draft.report["measured"]["n_recordings"] == 3
    flags = tables.recordings(publish(hand_in(draft), reviewer).version.data)["flags"]
    assert sorted(flags) == ["", "", "", "no_features"]
    assert set(tables.recordings(published(owner, reviewer).version.data)["flags"]) == {""}


def test_a_file_that_is_not_read_is_named_although_it_is_never_sent(owner):
    submission = submitted(owner, four_clips() | {"c/a.lab": "x", "more.rar": "x"})
    named = {problem["where"] for problem in submission.report["problems"]}
    assert (named, len(stored(f"{submission.folder}/files"))) == ({"c/a.lab", "more.rar"}, 9)
