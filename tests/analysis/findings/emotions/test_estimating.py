"""All is simulated. `bench.sizes` measures how often the intervals hold the truth."""

import numpy as np
import pytest

from analysis.corpus.collection import CorpusVersion
from analysis.findings.emotions import size_sentences
from analysis.findings.emotions.estimating import estimate
from analysis.models.specification import Specification
from bench.sizes import SDS, SHIFTS, simulated_pitch

ROUGH = Specification(draws=60)


def sizes_of(table, specification=ROUGH):
    corpora = [CorpusVersion(slug=slug, name=slug.upper()) for slug in table.corpus.unique()]
    return estimate(specification, table, corpora)


def pool(**size):
    return simulated_pitch(np.random.default_rng(0), **size)


@pytest.mark.slow
def test_planted_shifts_and_spreads_come_back_in_semitones():
    sizes = sizes_of(pool(corpora=12, speakers=12), Specification())
    assert not sizes.unfitted
    for one in sizes.components:
        # Each bound is four standard errors.
        assert one.shift.mean == pytest.approx(SHIFTS[one.emotion], abs=2.5)
        assert one.sd_corpus.mean == pytest.approx(SDS["sd_corpus"], abs=2)
        assert one.sd_speaker.mean == pytest.approx(SDS["sd_speaker"], abs=0.9)
        assert one.sd_take.mean == pytest.approx(SDS["sd_take"], abs=0.3)
    anger = sizes.of_emotion("anger")["pitch"]
    assert anger.share_agreeing > 0.85
    assert anger.new_speaker.high - anger.new_speaker.low > 3.29 * anger.sd_speaker.mean
    assert size_sentences.of_shift(anger).startswith("Anger raises pitch by about")


def test_each_emotion_has_its_own_sd_of_takes():
    table = pool()
    table.loc[table.emotion == "anger", "pitch"] += np.random.default_rng(1).normal(0, 5, 320)
    sizes = sizes_of(table)
    anger, fear = (sizes.of_emotion(name)["pitch"].sd_take for name in ("anger", "fear"))
    assert anger.low > 4.5 > 3.5 > fear.high


def test_a_corpus_without_neutral_takes_part_through_the_differences_between_its_emotions():
    table = pool(corpora=4)
    is_first = table.corpus == "simulated-0"
    table = table[table.emotion != np.where(is_first, "neutral", "fear")]
    sizes = sizes_of(table)
    assert sizes.corpora_with("fear") == 1
    raised = sizes_of(table.assign(pitch=table.pitch + 20 * (table.emotion == "fear")))
    before, after = (one.of_emotion("fear")["pitch"].shift.mean for one in (sizes, raised))
    assert after - before == pytest.approx(20, abs=4)


def test_one_unusual_corpus_is_named_and_does_not_take_the_direction_from_nine():
    table = pool(corpora=10)
    table.loc[(table.corpus == "simulated-3") & (table.emotion == "anger"), "pitch"] -= 60
    sizes = sizes_of(table)
    anger = sizes.of_emotion("anger")["pitch"]
    assert anger.shift.is_above(0)
    assert "These figures leave out SIMULATED-3, whose change of −" in size_sentences.of_component(
        sizes, anger
    )


def test_one_corpus_or_one_speaker_gives_no_spread_that_it_cannot_show():
    [one, *_] = sizes_of(pool(corpora=1)).components
    assert (one.sd_corpus, bool(one.sd_speaker)) == (None, True)
    sizes = sizes_of(pool(corpora=1, speakers=1))
    assert {(one.sd_speaker, one.new_speaker) for one in sizes.components} == {(None, None)}
    assert {pair.verdict for pair in sizes.pairs} == {"cannot_tell"}


def test_speakers_who_each_have_one_emotion_give_no_shift():
    table = pool()
    assert sizes_of(table.assign(speaker=table.speaker + table.emotion)) is None
