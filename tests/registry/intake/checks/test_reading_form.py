import pytest

from analysis.base.errors import InputError
from registry.intake import drafting
from registry.intake.checks.reading_form import ReadingForm
from registry.intake.corpus_data import of_draft
from tests.support.corpora import SHEET, clips, feature_table, four_clips, table_file
from tests.support.pipeline import drafted, hand_in, submitted, work

pytestmark = pytest.mark.slow


def test_a_scale_and_its_expert_are_declared_on_the_page(owner, client):
    table = feature_table(rows=8).assign(valence_a=1, valence_b=5)
    submission = submitted(owner, {"t.csv": table_file(table)}, kind="table")
    shown = ReadingForm(submission, None)
    assert list(shown.scales) == ["valence_scale", "experts"]

    def answered(scale):
        data = {field.name: field.value() for field in shown}
        return ReadingForm(submission, data | {"all-valence_scale": scale, "all-experts": "b"})

    assert "not a lowest and a highest" in str(answered("five").errors)
    assert (form := answered("1 to 5")).is_valid(), form.errors
    assert form.chosen().constants == {"valence_scale": "1 to 5", "experts": "b"}
    client.force_login(owner)
    assert "Raters: a, b." in client.get(submission.get_absolute_url()).text


def test_a_doubtful_column_waits_for_a_choice_which_may_be_not_to_use_it(owner):
    sheet = SHEET.replace("\n", ",3.5\n").replace("emotion,3.5", "emotion,time")
    draft = hand_in(drafted(owner, four_clips() | {"sheet.csv": sheet}))
    shown = ReadingForm(draft, None)
    data = {field.name: field.value() for field in shown}
    time = shown.sheets[0]["columns"][-1]
    for answer, columns in {"?": {}, "": {"sheet.csv": {"time": ""}}}.items():
        assert (form := ReadingForm(draft, data | {time["input"].name: answer})).is_valid()
        assert (draft.has_errors, form.chosen().sheet_columns) == (True, columns)


NAMES = [f"{e}/{who}_{n}.wav" for e in ("angry", "sad") for who in ("anna", "ben") for n in "xy"]
GUESSED = "{emotion}/{speaker}_{_}"


def checked(owner, client, files):
    draft = drafted(owner, files)
    drafting.check(draft, by=owner)
    work()
    draft.refresh_from_db()
    client.force_login(owner)
    return draft


def send(client, draft, changes):
    """Send the form as it is on the screen, and return the page that follows."""
    shown = {field.name: field.value() for field in ReadingForm(draft, None) if field.value()}
    page = f"/submissions/{draft.pk}/annotations/"
    client.post(page, shown | changes)
    work()
    draft.refresh_from_db()
    return client.get(page).text


@pytest.mark.parametrize("button", [{}, {"then": "/"}])
def test_any_button_saves_the_parts_that_are_on_the_screen(owner, client, button):
    draft = checked(owner, client, clips(*NAMES))
    send(client, draft, button)
    assert draft.options.pattern == GUESSED
    send(client, draft, {"part-3": "sentence"} | button)
    assert draft.options.pattern == "{emotion}/{speaker}_{sentence}"


def test_guesses_that_were_turned_down_come_back_only_on_request(owner, client):
    draft = checked(owner, client, clips(*NAMES))
    send(client, draft, {"part-1": "", "part-2": ""})
    send(client, draft, {})
    assert draft.options.pattern == ""
    send(client, draft, {"by_guesses": ""})
    assert draft.options.pattern == GUESSED


def test_no_guess_is_filled_in_beside_a_sheet_of_labels(owner, client):
    sheet = "file,emotion\n" + "".join(f"{name},fear\n" for name in NAMES)
    draft = checked(owner, client, clips(*NAMES) | {"sheet.csv": sheet})
    job = draft.job
    send(client, draft, {"then": "/"})
    assert (draft.options.pattern, draft.job) == ("", job)


def test_a_typed_pattern_beats_the_parts_and_the_page_says_so(owner, client):
    draft = checked(owner, client, clips(*NAMES))
    page = send(client, draft, {"part-3": "sentence", "pattern": "{speaker}_{_}"})
    assert draft.options.pattern == "{speaker}_{_}"
    assert "your choices for the parts are not" in page


@pytest.mark.parametrize(("answer", "title"), [("ravdess", "RAVDESS"), ("none", "")])
def test_the_page_asks_whose_names_they_are_and_takes_either_answer(client, owner, answer, title):
    borrowed = clips("03-01-01-01-01-01-01.wav", "03-01-05-01-01-01-02.wav")
    draft = hand_in(drafted(owner, borrowed))
    assert draft.is_editable
    client.force_login(owner)
    page = f"/submissions/{draft.pk}/annotations/"
    assert "Are these recordings from RAVDESS?" in client.get(page).text

    client.post(page, {"answer": answer})
    work()
    draft.refresh_from_db()
    assert (draft.options.layout, draft.report["reading"]["layout"]) == (answer, title)
    assert "Are these recordings from" not in client.get(page).text


def test_a_part_of_the_names_gives_the_groups_which_only_a_synthetic_corpus_keeps(owner, client):
    names = [f"{system}/anna_{emotion}.wav" for system in "xy" for emotion in ("sad", "angry")]
    draft = checked(owner, client, clips(*names))
    chosen = {"pattern": "{system}/{speaker}_{emotion}", "by": "system"}
    assert "group: <strong>x" in client.get(f"/submissions/{draft.pk}/preview/", chosen).text
    send(client, draft, chosen)
    assert of_draft(draft).rows.group.tolist() == ["x", "x", "y", "y"]
    assert ReadingForm(draft, None)["by"].value() == "system"
    with pytest.raises(InputError, match="Clear the column of groups"):
        drafting.submit(draft, by=owner)
    drafting.edit(draft, by=owner, facts=draft.facts | {"synthetic": True})
    assert hand_in(draft).state == "submitted"


def test_a_column_of_groups_that_is_not_there_is_named_and_can_be_mended(owner, client):
    table = feature_table(rows=8).assign(System=["x"] * 4 + ["y"] * 4)
    draft = drafted(owner, {"t.csv": table_file(table)}, kind="table")
    client.force_login(owner)
    send(client, draft, {"by": "sytem"})
    assert "There is no column" in client.get(f"/submissions/{draft.pk}/annotations/").text
    for changes in ({"by": "system"}, {}):  # saving it again changes nothing
        send(client, draft, changes)
        assert set(of_draft(draft).rows.group) == {"x", "y"}
        assert draft.options.sheet_columns == {}
    send(client, draft, {"by": ""})
    assert "group" not in of_draft(draft).rows


def test_the_tables_of_one_experiment_are_mapped_together(owner):
    table = "trial_type,trial_index,stimulus,response\naudio-slider-response,0,0.wav,{}\n"
    files = {f"p{n}.csv": table.format(10 * n) for n in (1, 2, 3)}
    draft = hand_in(
        drafted(owner, files | {"t.csv": table_file(feature_table(rows=8))}, kind="table")
    )
    shown = ReadingForm(draft, None)
    [trials] = (sheet for sheet in shown.sheets if sheet["role"] == "ratings")
    [answer] = (column for column in trials["columns"] if column["field"] == "?")
    data = {field.name: field.value() for field in shown}
    form = ReadingForm(draft, data | {answer["input"].name: "naturalness_ratings"})
    assert form.is_valid(), form.errors
    assert (trials["stands_for"], form.chosen().columns) == (3, {"response": "naturalness_ratings"})
