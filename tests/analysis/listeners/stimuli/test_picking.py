import pytest

from analysis.base.errors import InputError
from tests.support.stimuli import EMOTIONS, described, picked


def gap(clips, measure):
    means = clips.groupby("emotion")[measure].mean()
    return means.max() - means.min()


@pytest.mark.parametrize("seed", range(3))
def test_a_set_is_balanced_recognised_and_matched_on_the_speech(seed):
    table = described(seed)
    clips = table.set_index("file").loc[picked(table, per_emotion=6).clips.source]
    assert clips.groupby(["emotion", "sex"]).size().to_list() == [3] * 6
    assert not clips.duplicated(["emotion", "speaker"]).any()
    assert clips.hits.min() >= 5
    assert clips.hits.mean() > table.hits[table.hits >= 5].mean()
    assert gap(table, "speech_duration") > 0.3
    assert gap(clips, "speech_duration") <= 0.1 * table.speech_duration[table.hits >= 5].std()


@pytest.mark.slow
def test_several_measures_are_matched_at_once():
    table = described()
    stimuli = picked(table, match="pitch,age,hit_rate", tolerance=0.05, min_hit_rate=0)
    clips = table.set_index("file").loc[stimuli.clips.source]
    for measure in ("pitch", "age", "hits"):
        assert gap(clips, measure) <= 0.05 * table[measure].std()


def test_the_seed_decides_the_set_and_the_order_of_the_rows_does_not():
    table = described()
    shuffled = table.sample(frac=1, random_state=1).reset_index(drop=True)
    first = list(picked(table, seed=1).clips.file)
    assert list(picked(shuffled, seed=1).clips.file) == first
    assert list(picked(table, seed=2).clips.file) != first


def test_filters_and_the_same_speakers_hold_in_every_emotion():
    choices = {"sex": "female", "intensity": "high", "same_speakers": True, "min_hit_rate": 0}
    clips = picked(described(), match="none", **choices).clips
    assert set(clips.sex) == {"female"}
    assert set(clips.intensity) == {"high"}
    assert clips.speaker.value_counts().to_list() == [len(EMOTIONS)] * 4


def test_an_odd_number_gives_every_emotion_the_same_share_of_women():
    stimuli = picked(described(), per_emotion=5)
    assert stimuli.clips.query("sex == 'female'").emotion.value_counts().nunique() == 1
    assert any("5 is odd" in note for note in stimuli.notes)


def test_a_sentence_that_goes_with_an_emotion_is_mentioned():
    table = described()
    confounded = picked(table.assign(sentence=table.emotion))
    assert any("of each sentence" in note for note in confounded.notes)
    single = picked(table, sentence="1", match="none", min_hit_rate=0)
    assert not any("of each sentence" in note for note in single.notes)


def test_two_corpora_give_equal_shares_and_one_without_votes_is_named():
    stimuli = picked(described(0), described(1).drop(columns="hits"))
    assert stimuli.clips.groupby(["emotion", "corpus"]).size().to_list() == [2] * 6
    assert any("no listeners’ votes for corpus1" in note for note in stimuli.notes)
    assert any(note.startswith("There is no hit rate for 6 of the 12") for note in stimuli.notes)


def test_a_hit_rate_that_is_asked_for_rules_out_a_corpus_without_votes():
    stimuli = picked(described(0), described(1).drop(columns="hits"), min_hit_rate=0.5)
    assert set(stimuli.clips.corpus) == {"corpus0"}
    assert "No clip is from corpus1." in stimuli.notes


@pytest.mark.parametrize("flag", ["silent", "duplicate", "clipped"])
def test_a_faulty_clip_is_not_chosen(flag):
    table = described()
    best = table.file.isin(picked(table).clips.source)
    again = picked(table.assign(flags=best.map({True: flag, False: ""})))
    assert not set(again.clips.source) & set(table.file[best])


def test_a_clip_without_voice_is_named_whether_or_not_it_was_flagged_before():
    table = described()
    first = picked(table).clips
    is_whisper = table.file == first.source[0]
    table.loc[is_whisper, "pitch"] = 0
    for flags in ("", is_whisper.map({True: "unvoiced", False: ""})):
        stimuli = picked(table.assign(flags=flags))
        assert list(stimuli.clips.source) == list(first.source)
        assert any(f"No voice could be measured in {first.source[0]}." in n for n in stimuli.notes)
    assert first.source[0] not in set(picked(table, match="pitch").clips.source)


def test_replacing_a_clip_keeps_the_other_files_and_the_demands():
    table = described()
    before = picked(table, tolerance=0.3).clips
    turned_down = []
    for _ in range(2):
        turned_down.append(before.source[5])
        stimuli = picked(table, tolerance=0.3, replace=turned_down)
        after = stimuli.clips
        assert list(after.index[after.file != before.file]) == [5]
        assert not set(after.source) & set(turned_down)
        assert list(after.sex) == list(before.sex)
        assert not after.duplicated(["emotion", "speaker"]).any()
        assert gap(after, "speech_duration") <= 0.3 * stimuli.spreads.speech_duration
        before = after


def test_a_replacement_that_takes_other_clips_with_it_says_so():
    table = described(takes=1).drop(columns="hits")
    choices = {"same_speakers": True, "match": "none"}
    before = picked(table, **choices).clips
    stimuli = picked(table, replace=before.source[0], **choices)
    assert set(before.speaker) - set(stimuli.clips.speaker) == {before.speaker[0]}
    assert any("went too" in note for note in stimuli.notes)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"emotions": "angr"}, 'no clip of "angr".*Did you mean "anger"'),
        ({"emotions": " , "}, "at least one emotion"),
        ({"match": "beauty"}, 'cannot be matched on "beauty". Use speech_duration'),
        ({"replace": "other.wav"}, 'no clip "other.wav" to replace'),
        ({"per_emotion": 0}, "per_emotion: It should be greater"),
        ({"tolerance": float("nan")}, "tolerance: It should be"),
        ({"min_hit_rate": 80}, "min_hit_rate: It should be less than or equal to 1"),
        ({"colour": "red"}, 'no choice "colour"'),
    ],
)
def test_a_wrong_choice_is_refused_with_its_cause(choices, message):
    with pytest.raises(InputError, match=message):
        picked(described(speakers=8, takes=3), **choices)
