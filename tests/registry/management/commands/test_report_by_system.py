"""Real neutral clips go through the commands, as the voices of two systems."""

import io
import json
import shutil

import pytest
import soundfile
from django.core.management import call_command

pytestmark = pytest.mark.slow

PATTERN = "--pattern={system}/{speaker}/{emotion}_{take}"
# In EMO-DB's names, the sixth letter is the emotion.
LETTERS = {"neutral": "N", "anger": "W", "sadness": "T"}


@pytest.fixture
def voices(shared, tmp_path):
    """Return a folder with the same three voices of two systems.

    One has the actors' emotions. The other gives their neutral clips, a little softer, for all.
    """
    for speaker in ("08", "11", "13"):
        for emotion, letter in LETTERS.items():
            for system, wanted in (("acted", letter), ("deaf", "N")):
                (folder := tmp_path / "voices" / system / speaker).mkdir(
                    parents=True, exist_ok=True
                )
                clips = sorted((shared / "corpora/emodb").rglob(f"{speaker}???{wanted}?.*"))[:3]
                for take, clip in enumerate(clips):
                    samples, rate = soundfile.read(clip)
                    gain = 0.5 if system == "deaf" else 0.9
                    soundfile.write(folder / f"{emotion}_{take}.wav", samples * gain, rate)
    return tmp_path / "voices"


def reported(*arguments):
    call_command(
        "report_corpus", *arguments, "--by=System", "--json", stdout=(out := io.StringIO())
    )
    report = json.loads(out.getvalue())
    figures = ("verdict", "speakers", "recordings")
    return {name: [own["likeness"][f] for f in figures] for name, own in report["groups"].items()}


def test_each_system_gets_its_verdict_from_all_its_clips(voices):
    assert reported(voices, PATTERN) == {"acted": ["alike", 3, 27], "deaf": ["flat", 3, 27]}


def test_a_feature_table_keeps_the_systems_and_the_clips_that_repeat(voices, tmp_path):
    shutil.rmtree(voices / "acted")
    table = tmp_path / "voices.csv"
    call_command("extract_features", voices, PATTERN, "--by=system", "--out", table)
    assert reported(table) == {"deaf": ["flat", 3, 27]}
