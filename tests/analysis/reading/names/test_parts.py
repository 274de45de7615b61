import random
import sys
from itertools import pairwise, product

import pandas as pd
import pytest

from analysis.reading.layouts import LAYOUTS
from analysis.reading.names import parts as name_parts
from analysis.reading.names.parts import NameParts
from analysis.reading.names.patterns import Pattern
from analysis.reading.options import NO_LAYOUT, Reading
from analysis.reading.problems import ProblemKind
from tests.support.choosing_parts import annotated, chosen, form_for, groups_alike, misread
from tests.support.naming_schemes import EMOTIONS, ORDINARY, SHORT, VARIED, scheme


def test_the_suggested_pattern_tells_speakers_apart_who_share_a_number():
    paths = [
        f"all/{emotion}/{sex}_{who}_sent{n}.wav"
        for emotion in ("angry", "sad")
        for sex in "FM"
        for who in ("01", "02", "03")
        for n in range(5)
    ]
    pattern = Pattern(NameParts(paths).describe()["suggested_pattern"])
    read = [pattern.read(path) for path in paths]
    assert len({values["speaker"] for values in read}) == 6
    assert (read[0]["emotion"], read[0]["sex"], read[0]["sentence"]) == ("angry", "F", "sent0")


SCHEMES = ORDINARY | VARIED
LISTS = """aesdd ased cafe crema-d emns emo-db emov-db emovo emozionalmente enterface esd iemocap
    jl-corpus mesd oreau savee shemo subesco tess urdu""".split()
NOT_BY_PARTS_ALONE = {
    "aesdd": ["speaker"],  # one speaker is both 5 and 05
    "enterface": ["speaker", "emotion"],  # one speaker's files lie a folder higher
}


def values(paths):
    return [part["values"] for part in NameParts(paths).describe()["parts"]]


def real(shared, slug):
    """Return the speaker by the layout and the emotion by the list, where the names say them."""
    listed = pd.read_csv(shared / f"known-corpora/{slug}.csv", keep_default_na=False)
    read = pd.DataFrame([LAYOUTS[slug].read(path) for path in listed.path])
    truth = listed[["path"]]
    if "speaker" in read and read.speaker.nunique() > 1:
        truth = truth.assign(speaker=read.speaker)
    if "emotion" in read:
        truth = truth.assign(emotion=listed.emobox_class.replace("", None).fillna(listed.label))
    return truth


def assert_speaker_is_not_guessed_wrongly(truth):
    described = NameParts(truth.path).describe()
    if "speaker" in described["suggested_pattern"]:
        pattern = Pattern(described["suggested_pattern"])
        speakers = truth.path.map(lambda path: pattern.read(path)["speaker"])
        assert groups_alike(speakers, truth.speaker)


@pytest.mark.slow
@pytest.mark.parametrize("slug", LISTS)
def test_real_names_are_read_by_choosing_their_parts(shared, slug):
    truth = real(shared, slug)
    assert misread(truth) == NOT_BY_PARTS_ALONE.get(slug, [])
    assert_speaker_is_not_guessed_wrongly(truth)


@pytest.mark.parametrize("name", SCHEMES)
def test_invented_names_are_read_by_choosing_their_parts(name):
    assert misread(SCHEMES[name]) == []
    assert_speaker_is_not_guessed_wrongly(SCHEMES[name])


def random_scheme(seed):
    """Return names with a speaker, an emotion and a take, in any order and joined in any way."""
    choice = random.Random(seed)
    speakers = choice.choice(
        [
            ["F1", "F2", "F12", "M1", "M12"],
            ["spk8", "spk9", "spk13"],
            ["Ewa", "Łucja", "Bartholomew"],
            ["Ewa", "AnnaMaria", "AnnaLena"],
            ["Anna Maria", "Jean-Luc", "Li"],
            ["Ирина", "Ян", "Ольга"],
            ["7", "12", "103"],
        ]
    )
    emotions = choice.choice([EMOTIONS, SHORT, ["Colère", "Joie", "Peur"], ["A", "S", "N"]])
    takes = choice.choice([["1", "2", "10"], ["001", "002", "003"], ["t1", "t2", "t11"]])
    fields = list({"s": speakers, "e": emotions, "n": takes}.items())
    choice.shuffle(fields)
    template = choice.choice(["", "data/", "rec_"])
    for (name, own), (_, following) in pairwise(fields):
        # With no separator, a person too must be able to see where one field ends.
        is_visible = all(
            a[-1].isdigit() != b[0].isdigit() or (a[-1].islower() and b[0].isupper())
            for a, b in product(own, following)
        )
        separators = ["_", "-", " ", ".", "/", " - "]
        template += f"{{{name}}}" + choice.choice(separators + [""] * (6 if is_visible else 0))
    return scheme(f"{template}{{{fields[-1][0]}}}", speakers, emotions, takes)


def can_be_chosen(truth):
    """Return whether neighbouring parts give each field's own words, by the written pattern."""
    parts = NameParts(truth.path).describe()["parts"]

    def gives(field, start, stop):
        meanings = [field if start <= place < stop else "" for place in range(len(parts))]
        text = name_parts.pattern(parts, meanings)
        pattern = Pattern(text)
        assert name_parts.pattern(parts, name_parts.meanings_in(parts, text)) == text
        return [(pattern.read(path) or {}).get(field) for path in truth.path] == list(truth[field])

    spans = [(start, start + size) for size in (1, 2, 3) for start in range(len(parts) - size + 1)]
    return all(any(gives(field, *span) for span in spans) for field in ("speaker", "emotion"))


@pytest.mark.slow
def test_generated_schemes_give_back_their_speakers_and_emotions():
    schemes = map(random_scheme, range(200))
    assert [truth.path.iloc[-1] for truth in schemes if not can_be_chosen(truth)] == []


def test_a_code_of_two_parts_is_read_as_it_is_written_and_gives_the_sex():
    paths = ORDINARY["sex and number"].path
    how = annotated(paths, Reading(layout=NO_LAYOUT)).description
    meanings = ["sex,speaker", "speaker", "emotion", ""]
    assert [part["guess"] for part in how["parts"]] == meanings
    reading = chosen(how, dict(enumerate(meanings)))
    result = annotated(paths, reading)
    row = result.rows.set_index("file").loc["F12sad2.wav"]
    assert (row.speaker, row.sex, row.label) == ("F12", "female", "sad")
    assert ProblemKind.MERGED_SPEAKERS not in {problem.kind for problem in result.problems}


def test_the_form_shows_the_choices_that_made_its_pattern():
    how = annotated(ORDINARY["numbered emotion"].path, Reading(layout=NO_LAYOUT)).description
    pattern = chosen(how, {0: "speaker", 1: "sentence", 2: "sentence"}).pattern
    assert pattern == "{speaker}_{sentence}"
    parts = form_for(how, pattern=pattern).parts
    assert [part["input"].value() for part in parts] == ["speaker", "sentence", "sentence"]
    assert parts[1]["context"] == ("S01_", "ang", "1")


@pytest.mark.parametrize(
    ("speakers", "template", "place"),
    [
        (["F1", "F2", "M1", "M2"], "{s}{e}{n}", 1),
        (["A1", "A2", "B1", "B2"], "{s}_{e}_{n}", 1),
        (["female/1", "female/2", "male/1"], "{s}_{e}_{n}", 1),
        (["Anna Maria", "Anna Lena", "Jean Luc"], "{s}_{e}_{n}", 0),
    ],
)
def test_half_of_a_speaker_s_code_never_merges_people_in_silence(speakers, template, place):
    truth = scheme(template, speakers, EMOTIONS)
    how = annotated(truth.path, Reading(layout=NO_LAYOUT)).description
    problems = annotated(truth.path, chosen(how, {place: "speaker"})).problems
    merged = [
        problem.message for problem in problems if problem.kind == ProblemKind.MERGED_SPEAKERS
    ]
    assert f"count as one speaker, but differ in part {2 - place}" in merged[0]
    assert_speaker_is_not_guessed_wrongly(truth)


def test_the_preview_draws_on_the_whole_list_of_names():
    paths = scheme("{s}{e}{n}", ["F1", "F12", "M1"], ["ang", "sad"], (1, 2)).path
    shown = annotated(paths, Reading(layout=NO_LAYOUT)).description["some_paths"]
    assert {path[:-8] for path in shown} == {"F1", "F12", "M1"}


@pytest.mark.parametrize("stray", ["noise.wav", "mic test 1.wav", "S01.wav", "S01_ang1 (2).wav"])
def test_a_stray_name_does_not_spoil_the_parts_of_the_others(stray):
    found = values([*ORDINARY["numbered emotion"].path, stray])
    assert found[:3] == [["S01", "S02", "S03"], ["ang", "neu", "sad"], ["1", "2", "10"]]


def test_only_some_names_may_have_the_number_of_a_take():
    truth = scheme("{s}_{e}{n}", ["Ewa", "Jan"], EMOTIONS, ["", "2", "_3"])
    assert values(truth.path) == [["Ewa", "Jan"], sorted(EMOTIONS), ["2", "3"]]
    assert misread(truth) == []


@pytest.mark.parametrize(
    "paths",
    [["a.wav"], ["_.wav", "-.wav"], ["{a}1.wav", "{b}2.wav"], ["(1).wav", "(.wav"], ["😀/1.wav"]],
)
def test_whatever_is_offered_for_odd_names_makes_a_pattern_that_fits_one(paths):
    parts = NameParts(paths).describe()["parts"]
    pattern = Pattern(name_parts.pattern(parts, ["speaker"] * len(parts)))
    assert any(map(pattern.read, paths))


def test_parts_in_a_report_of_an_earlier_release_still_make_their_pattern():
    stored = [("", 2, "03"), ("", 1, "a"), ("", None, "W"), ("_", None, "1")]
    parts = [
        {"before": before, "after": "", "width": width, "values": [value], "same_as": place}
        for place, (before, width, value) in enumerate(stored)
    ]
    text = "{speaker:2}{speaker+:1}{emotion}_{_}"
    assert name_parts.meanings_in(parts, text) == ["speaker", "speaker", "emotion", ""]
    assert name_parts.pattern(parts, name_parts.meanings_in(parts, text)) == text
    assert Pattern(text).read("03aW_1.wav") == {"speaker": "03-a", "emotion": "W"}


def count_calls(work):
    calls = []
    sys.setprofile(lambda frame, event, argument: calls.append(None))
    try:
        work()
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize(
    "names_of",
    [
        lambda size: [f"F{n}ang{n % 7}.wav" for n in range(10 * size)],
        lambda size: [f"{n}_{'Ab1_' * size}{'x' * n}.wav" for n in range(1, 9)],
        lambda size: [f"{n}{'Ab1' * (size + n)}.wav" for n in range(1, 9)],
    ],
    ids=["many names", "many separators", "many runs"],
)
def test_the_work_grows_no_faster_than_the_names(names_of):
    small = count_calls(lambda: NameParts(names_of(50)))
    assert count_calls(lambda: NameParts(names_of(200))) < 4.5 * small
