import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from analysis.corpus.simulation import simulate_corpus
from tests.support.corpora import feature_table, table_file, wav, write_files
from tests.support.reports import USUAL, simulated, swapped

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[4] / "docs/how-to/use-python.md"


@pytest.fixture
def clips(tmp_path):
    takes = simulate_corpus(1, sentences=3, emotions=("neutral", "anger", "sadness"))
    files = {f"{t.speaker}_{t.emotion}_{n}.wav": wav(t.samples) for n, t in enumerate(takes)}
    return write_files(tmp_path / "my-corpus", files)


def test_real_audio_gets_a_page_json_and_scores_with_no_data_folder(shared, atlas, tmp_path):
    out = tmp_path / "report.html"
    scores = tmp_path / "scores.csv"
    options = "--out", out, "--scores", scores, "--json"
    report = json.loads(atlas.run("report_corpus", shared / "corpora/emodb", *options).stdout)
    assert "peak_normalised" in [note["kind"] for note in report["audit"]]
    assert report["same_as"] == ["emo-db"]
    ours = pd.DataFrame(report["profiles"]).set_index(["emotion", "measure"])["mean"]
    expected = pd.read_csv(shared / "reference/emotion_profiles.csv").query("corpus == 'emodb'")
    expected = expected.set_index("emotion").drop(columns=["corpus", "speakers", "level"])
    # That table has the peaks of loudness over the whole clip, which are not our tempo.
    expected = expected.drop(columns="tempo").stack()
    assert ours["sadness", "tempo"] < -1
    pd.testing.assert_series_equal(
        ours.drop("tempo", level="measure").sort_index(),
        expected.sort_index(),
        atol=0.01,
        check_names=False,
    )
    assert "level is not reported" in out.read_text()
    call_command("fit_scores", scores, "--model", "base", "--out", tmp_path / "fit.json")
    assert not atlas.home.exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--against", "t.csv"], "not a release’s file"),
        (["--out", "t.csv"], "not those that are read"),
        (["--files", "."], "must name a new folder"),
        (["--out", "none/r.html"], "cannot be written"),
        (["--set", "sample_rate=44100"], "not eGeMAPSv02 at 16,000 Hz|No report was made"),
    ],
)
def test_what_cannot_be_reported_is_refused_and_nothing_is_lost(
    tmp_path, monkeypatch, options, message
):
    monkeypatch.chdir(write_files(tmp_path, {"t.csv": (content := table_file(feature_table()))}))
    with pytest.raises(CommandError, match=message):
        call_command("report_corpus", "t.csv", *options)
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]


def test_files_without_a_sheet_get_the_pattern_that_would_read_them(clips):
    with pytest.raises(CommandError, match=r"add: --pattern '\{speaker\}_\{emotion\}"):
        call_command("report_corpus", clips)


def test_it_answers_first_and_saves_each_table_and_figure(tmp_path, monkeypatch, capsys):
    table = swapped(simulated(USUAL)).assign(sex="female")
    monkeypatch.chdir(write_files(tmp_path, {"t.csv": table_file(table)}))
    call_command("report_corpus", "t.csv", "--files", "paper")
    assert capsys.readouterr().out.startswith("No, some labels sound swapped: anger and sadness")
    assert pd.read_csv("paper/swaps.csv").label.tolist() == ["anger"]
    assert {path.suffix for path in tmp_path.glob("paper/means.*")} == {".csv", ".svg", ".png"}


def test_the_manuals_example_runs_without_django(clips):
    example = re.search(r"(?s)```python\n(.*?)```", MANUAL.read_text())[1]
    assert len(example.splitlines()) < 20
    checks = "import sys\nassert 'django' not in sys.modules\nprint(slopes.dims, len(table))"
    environment = os.environ | {"PYTHONPATH": str(MANUAL.parents[2]), "MPLBACKEND": "agg"}
    ran = subprocess.run(
        [sys.executable, "-c", example + checks],
        cwd=clips.parent,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert ran.stdout.splitlines()[-1:] == ["('chain', 'draw', 'term', 'emotion') 36"], ran.stderr
    assert (clips.parent / "slopes.png").stat().st_size > 5000
    assert (
        "Do its emotions sound as they do in other corpora?"
        in (clips.parent / "report.html").read_text()
    )


def test_votes_are_in_the_json_and_those_of_no_recording_are_named_beside_it(tmp_path, capsys):
    table = simulated("ravdess").assign(sex="female")
    votes = pd.get_dummies(table.emotion, dtype=int).mul(4).add(1).assign(file=table.file)
    votes.loc[0, "file"] = "stray.wav"
    table.to_csv(tmp_path / "features.csv", index=False)
    votes.to_csv(tmp_path / "votes.csv", index=False)
    options = ["--sheet", tmp_path / "votes.csv", "--json"]
    options += ["--set", "feature_set=eGeMAPSv02", "--set", "sample_rate=16000"]
    call_command("report_corpus", tmp_path / "features.csv", *options)
    printed = capsys.readouterr()
    listeners = json.loads(printed.out)["listeners"]
    assert listeners["recordings"] == len(table) - 1
    assert listeners["by_emotion"][0]["hit_rate"]["mean"] == pytest.approx(5 / 7)
    assert re.search("stray.wav|7 ratings", printed.err)
