"""The Edits step, as a browser sends it."""

import html
import re

import pytest

from registry.core import storage
from registry.intake import drafting
from tests.support.corpora import clips
from tests.support.pipeline import drafted, upload, work

pytestmark = pytest.mark.slow

SHEET = """file,speaker,sex,emotion,language
a.wav,P01,,anger,de
b.wav,P02,,anger,de
c.wav,P03,,anger,de
d.wav,P03,,neutral,de
"""


class Page:
    def __init__(self, client, owner, sheets, **values):
        files = clips("a.wav", "b.wav", "c.wav", "d.wav") | {"s.csv": SHEET} | sheets
        self.client = client
        self.draft = drafted(owner, files, **values)
        self.address = f"/submissions/{self.draft.pk}/edits/"
        client.force_login(owner)
        drafting.check(self.draft, by=owner)
        self.open()

    def open(self):
        work()
        self.draft.refresh_from_db()
        self.text = self.client.get(self.address).text
        inputs = re.findall(r'<input [^>]*?name="([^"]+)" value="([^"]*)"', self.text)
        self.shown = {html.unescape(name): html.unescape(value) for name, value in inputs}

    def send(self, typed):
        reply = self.client.post(self.address, self.shown | typed)
        self.open()
        return reply["Location"]

    def recordings(self, *columns):
        rows = storage.read_table(self.draft.tables["recordings"])
        return rows[list(columns)].to_numpy().tolist()

    def problems(self):
        return {problem["kind"]: problem["count"] for problem in self.draft.report["problems"]}


@pytest.fixture
def page(client, owner):
    return Page(client, owner, {})


@pytest.mark.parametrize(
    ("button", "leads_to"),
    [({}, "edits/"), ({"q": "P0"}, "edits/?q=P0"), ({"then": "/terms/"}, "/terms/")],
)
def test_every_button_saves_every_row(page, button, leads_to):
    typed = {"sex:P01": "f", "sex:P02": "male", "sex:P03": "female"}
    assert page.send(typed | button).endswith(leads_to)
    assert page.recordings("sex") == [["female"], ["male"], ["female"], ["female"]]
    assert page.draft.options.speaker_edits["P01"] == {"sex": "f"}


def test_taking_one_edit_back_saves_the_others(page):
    page.send({"sex:P01": "female"})
    page.send({"sex:P02": "male", "undo-speaker": "P01"})
    assert page.draft.options.speaker_edits == {"P02": {"sex": "male"}}


def test_going_on_with_nothing_typed_starts_no_check(page):
    job = page.draft.job
    page.send({"then": "/terms/"})
    assert page.draft.job == job


def test_an_old_page_does_not_turn_its_old_values_into_edits(page, owner):
    upload(page.draft, {"s.csv": SHEET.replace("anger", "fear")})
    drafting.check(page.draft, by=owner)
    work()
    page.send({"sex:P01": "female"})
    assert page.draft.options.recording_edits == {}


def test_a_value_that_is_not_known_stays_in_its_field_and_is_reported_once(page):
    page.send({"sex:P01": "perhaps"})
    assert (page.shown["sex:P01"], page.problems()["Unknown values of sex"]) == ("perhaps", 1)


@pytest.mark.parametrize("sex", ["female", "male"])
def test_either_of_a_speaker_s_two_sexes_can_be_chosen(client, owner, sex):
    sheets = {"s.csv": SHEET.replace("P03,", "P03,male"), "speakers.csv": "speaker,sex\nP03,f\n"}
    page = Page(client, owner, sheets)
    assert page.draft.has_errors
    assert "sex: female or male" in page.text
    page.send({"sex:P03": sex})
    assert (page.draft.has_errors, page.recordings("sex")[-1]) == (False, [sex])


def test_a_speaker_whom_an_edit_makes_can_be_edited_too(page):
    page.send({"sex:P03": "male", "age:P03": "50", "speaker:d.wav": "P04"})
    assert page.recordings("speaker", "sex", "language")[-1] == ["P04", "unknown", "de"]
    page.send({"sex:P04": "female", "age:P04": "31"})
    assert page.recordings("sex", "age")[-2:] == [["male", 50], ["female", 31]]
    assert "Choices that fit nothing" not in page.problems()


def test_a_speaker_whom_an_edit_makes_gets_their_row_of_the_sheet(client, owner):
    page = Page(client, owner, {"speakers.csv": "speaker,sex\nP03,male\nP04,female\n"})
    page.send({"speaker:d.wav": "P04"})
    assert page.recordings("speaker", "sex")[-1] == ["P04", "female"]


def test_a_code_in_another_case_means_the_same_speaker(page):
    page.send({"sex:P03": "male", "speaker:a.wav": "p03"})
    assert page.recordings("speaker", "sex")[0] == ["P03", "male"]
    page.send({"speaker:a.wav": "x1", "speaker:b.wav": "X1"})
    assert page.recordings("speaker")[:2] == [["x1"], ["x1"]]


def test_a_speaker_is_renamed_and_then_gets_their_row_of_the_sheet(client, owner):
    page = Page(client, owner, {"speakers.csv": "speaker,sex\nAnna,female\n"})
    page.send({"code:P01": "Ana", "age:P01": "34"})
    page.send({"code:Ana": "Anna"})
    assert page.recordings("speaker", "sex", "age")[0] == ["Anna", "female", 34]
    assert page.draft.options.maps == {"speaker": {"P01": "Anna"}}


def test_two_speakers_who_become_one_keep_the_edits_of_both(page):
    page.send({"code:P01": "P02", "age:P01": "34", "sex:P02": "female"})
    assert page.draft.options.speaker_edits == {"P02": {"age": "34", "sex": "female"}}
