import tracemalloc
import unicodedata

import pytest

from tests.support.corpora import clips, zipped
from tests.support.sheets import HEADER


def test_a_row_never_takes_the_file_of_another_folder(check):
    sheet = HEADER + "p1/x.wav,p1,f,sad\np1/y.wav,p1,f,sad\n"
    assert check(clips("p2/x.wav", "p1/y.wav") | {"s.csv": sheet}).rows.file.tolist() == [
        "p1/y.wav"
    ]


def test_a_bare_name_in_several_folders_goes_by_its_speaker_or_is_an_error(check):
    files = clips("p1/x.wav", "p2/x.wav")
    by_speaker = check(files | {"s.csv": HEADER + "x.wav,p1,f,sad\nx.wav,p2,m,fear\n"})
    assert by_speaker.column("emotion") == {"p1/x.wav": "sadness", "p2/x.wav": "fear"}
    assert '"x.wav" fits 2 files' in check(files | {"s.csv": HEADER + "x.wav,9,f,sad\n"}).said(
        "error"
    )


def test_one_name_in_two_formats_with_a_row_each_is_two_recordings(check):
    sheet = HEADER + "a.wav,1,f,anger\na.flac,1,f,fear\n"
    outcome = check(clips("a.wav", "a.flac") | {"s.csv": sheet})
    assert (outcome.column("emotion"), outcome.said()) == ({"a.wav": "anger", "a.flac": "fear"}, "")


@pytest.mark.slow
def test_memory_does_not_grow_with_the_square_of_a_path(check):
    rows = "".join(f"{'x/' * 490}{number},s,sad\n" for number in range(200))
    tracemalloc.start()
    outcome = check({"s.csv": f"file,speaker,emotion\n{rows}"})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(outcome.rows), peak < 40 * 10**6) == (200, True)


def test_rows_find_files_with_backslashes_decomposed_letters_and_other_case(check):
    files = clips(
        "Audio\\one.WAV", unicodedata.normalize("NFD", "Audio/süß.wav"), "Audio/Three.flac"
    )
    sheet = "file,speaker,sex,emotion\naudio/ONE.wav,1,f,anger\nsüß,1,f,fear\n"
    sheet += "C:\\data\\wav\\three.wav,1,f,sad\n"
    outcome = check({"c.zip": zipped(files | {"sheet.csv": sheet})})
    assert outcome.column("emotion") == {
        "Audio/one.WAV": "anger",
        "Audio/süß.wav": "fear",
        "Audio/Three.flac": "sadness",
    }
    assert outcome.said() == ""
