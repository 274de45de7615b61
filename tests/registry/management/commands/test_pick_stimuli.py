import pandas as pd
import pytest
import soundfile
from django.core.management import CommandError, call_command

import prosody_atlas as atlas
from tests.support.corpora import write_files
from tests.support.pipeline import published
from tests.support.stimuli import RECORDED_RATE, unzipped, voted_files


@pytest.fixture
def corpus(tmp_path):
    return write_files(tmp_path / "voices", voted_files())


@pytest.mark.slow
def test_the_page_the_command_and_python_give_the_same_files(
    corpus, tmp_path, owner, reviewer, client
):
    choices = {"per_speaker": 2, "tolerance": 5, "seed": 3}
    stimuli = atlas.pick_stimuli(
        corpus, "anger,neutral", 8, tmp_path / "python", constants={"language": "en"}, **choices
    )
    options = [f"--{name.replace('_', '-')}={value}" for name, value in choices.items()]
    options += ["--emotions=angry,neutral", "--per-emotion=8", f"--out={tmp_path / 'command'}"]
    call_command("pick_stimuli", corpus, "--set=language=en", *options)
    published(owner, reviewer, voted_files(), "voices", audio_access="open", table_access="open")
    asked = choices | {"corpus": "voices", "emotions": ["anger", "neutral"], "per_emotion": 8}
    download = unzipped(client.get("/stimuli.zip", asked).getvalue())

    for name in ("conditions.csv", "balance.csv", "timeline.js", *stimuli.conditions.file):
        assert (tmp_path / "python" / name).read_bytes() == download[name], name
        assert (tmp_path / "command" / name).read_bytes() == download[name], name
    conditions = pd.read_csv(tmp_path / "command/conditions.csv")
    assert len(conditions) == 16
    assert set(conditions.sentence) == {1, 2}  # listeners did not recognise the third
    assert "No voice could be measured in s1_anger_2.wav." in stimuli.summary
    for clip in conditions.itertuples():
        samples, rate = soundfile.read(tmp_path / "command" / clip.file, dtype="int16")
        assert rate == RECORDED_RATE
        assert samples.tolist() == soundfile.read(corpus / clip.source, dtype="int16")[0].tolist()


def test_an_unmet_demand_is_named_with_the_options_that_relax_it(corpus, tmp_path):
    options = ["--emotions=anger", "--per-emotion=6", f"--out={tmp_path / 'set'}"]
    with pytest.raises(CommandError, match=r"no speaker twice.*-speaker 2; or use --per-emotion 4"):
        call_command("pick_stimuli", corpus, *options)
    assert not (tmp_path / "set").exists()


def test_a_folder_that_is_in_use_or_inside_the_corpus_is_refused(corpus, tmp_path):
    for out, message in ((tmp_path, "not an empty folder"), (corpus / "set", "lies inside")):
        with pytest.raises(atlas.InputError, match=message):
            atlas.pick_stimuli(corpus, "anger", 2, out)
