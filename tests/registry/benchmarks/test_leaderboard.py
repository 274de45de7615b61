from unittest.mock import Mock

import pytest

from registry.benchmarks import leaderboard
from registry.benchmarks.models import Score
from registry.core.models import Event
from registry.intake.owners import owner_actions
from tests.support.predictions import API, DESCRIPTION, TRUTH, scored, sheet

pytestmark = pytest.mark.slow


@pytest.fixture
def entry(corpus, client, stranger, reviewer):
    client.force_login(stranger)
    score = Score.objects.get(pk=scored(client, TRUTH, name="first try").json()["id"])
    leaderboard.hand_in(score, by=stranger, **DESCRIPTION)
    leaderboard.decide(score, by=reviewer, accept=True)
    return score


def logged():
    return list(Event.objects.filter(action__startswith="score").values_list("action", flat=True))


def test_a_score_is_private_until_it_is_handed_in_and_accepted(
    corpus, client, stranger, owner, reviewer
):
    def board():
        return client.get(f"{API}/leaderboard/").json()["boards"][0]["entries"]

    def as_(person, path, form=None):
        client.force_login(person)
        return client.post(path, form, follow=True) if form else client.get(path)

    nearly = TRUTH.assign(prediction=TRUTH.prediction.mask(TRUTH.index == 0, "anger"))
    for table in (TRUTH, nearly, TRUTH.assign(prediction="anger")):
        form = {"protocol": "speaker_independent", "table": sheet(table)}
        page = as_(stranger, "/corpora/simulated/scores/", form).request["PATH_INFO"]
        assert [as_(other, page).status_code for other in (owner, reviewer)] == [404, 404]
        as_(stranger, page, {"action": "submit"} | DESCRIPTION)
        assert as_(stranger, page, {"action": "accept"}).status_code == 403
        assert page in as_(reviewer, "/review/").text
        listed = len(board())
        as_(reviewer, page, {"action": "accept"})
        assert len(board()) == listed + 1
    assert [(one["best_place"], one["worst_place"]) for one in board()] == [(1, 2), (1, 2), (3, 3)]
    assert "handed in already" in as_(stranger, page, {"action": "submit"} | DESCRIPTION).text

    owner_actions.set_access(corpus, by=owner, table_access="never")
    assert scored(client, TRUTH).status_code == 403
    assert client.get(f"/api/v1{page}").status_code == 403
    assert "50.0%" not in client.get(page).text
    client.logout()
    shown = client.get("/corpora/simulated/leaderboard/").text
    assert (shown.count("self-reported</span>"), "<b>Oracle" in shown) == (3, False)


def test_a_reviewer_finds_an_entry_and_takes_it_down_with_a_reason(
    entry, client, reviewer, stranger, mailoutbox, django_capture_on_commit_callbacks
):
    page = entry.get_absolute_url()
    reason = "It was trained on the test speakers."
    assert client.get("/review/scores/").status_code == 403
    client.force_login(reviewer)
    assert page in client.get("/corpora/simulated/leaderboard/").text
    assert page in client.get("/review/scores/?q=oracle&standing=accepted").text
    assert page not in client.get("/review/scores/?q=another").text

    form = {"action": "refuse", "seen": "accepted"}
    assert "Give a reason" in client.post(page, form | {"reason": " "}).text
    with django_capture_on_commit_callbacks(execute=True):
        client.post(page, form | {"reason": reason})
    assert client.get(f"{API}/leaderboard/").json()["boards"][0]["entries"] == []
    assert (mailoutbox[-1].to, reason in mailoutbox[-1].body) == ([stranger.email], True)
    assert logged() == ["score_accepted", "score_taken_down"]
    assert reason in client.get("/review/log/").text
    client.force_login(stranger)
    assert reason in client.get(page).text


def test_only_a_reviewer_decides_through_the_api_and_a_refusal_is_logged(
    entry, client, stranger, reviewer
):
    address = f"/api/v1/scores/{scored(client, TRUTH).json()['id']}"
    client.post(f"{address}/submit/", DESCRIPTION, "application/json")
    decision = {"accept": False, "seen": "waiting", "reason": "A repeat."}
    assert client.post(f"{address}/decide/", decision, "application/json").status_code == 403
    client.force_login(reviewer)
    reply = client.post(f"{address}/decide/", decision, "application/json").json()
    assert (reply["standing"], reply["reason"], logged()[-1]) == (
        "refused",
        "A repeat.",
        "score_refused",
    )


def test_deleting_asks_first_and_only_the_author_can(entry, client, reviewer, stranger):
    address = f"{entry.get_absolute_url()}delete/"
    assert "It is on the leaderboard, and will leave it" in client.get(address).text
    client.force_login(reviewer)
    assert client.post(address).status_code == 404
    assert Score.objects.exists()
    client.force_login(stranger)
    assert "is deleted" in client.post(address, follow=True).text
    assert (Score.objects.exists(), logged()[-1]) == (False, "score_deleted")


def test_own_scores_are_listed_by_name_and_result_while_the_rows_are_open(
    entry, client, owner, reviewer
):
    def listed():
        return [
            (one["name"], one["uar"]) for one in client.get("/api/v1/scores/").json()["results"]
        ]

    client.post("/corpora/simulated/scores/", {"table": sheet(TRUTH.assign(prediction="anger"))})
    assert listed() == [("t.csv", 0.5), ("first try", 1)]
    for page in ("/scores/", "/corpora/simulated/leaderboard/"):
        assert all(text in client.get(page).text for text in ("t.csv", "first try", "50.0%"))
    owner_actions.set_access(entry.version.corpus, by=owner, table_access="never")
    assert listed() == [("t.csv", None), ("first try", None)]
    assert "50.0%" not in client.get("/scores/").text
    client.force_login(reviewer)
    assert listed() == []
    client.logout()
    assert client.get("/api/v1/scores/").status_code == 401


def test_places_are_worked_out_again_only_when_the_board_has_changed(
    entry, client, stranger, reviewer, monkeypatch
):
    def places():
        entries = client.get(f"{API}/leaderboard/").json()["boards"][0]["entries"]
        return [(one["best_place"], one["worst_place"]) for one in entries]

    monkeypatch.setattr(leaderboard, "_places", work := Mock(wraps=leaderboard._places))
    assert places() == [(1, 1)]
    work.reset_mock()
    assert places() == [(1, 1)]
    assert not work.called

    guess = Score.objects.get(pk=scored(client, TRUTH.assign(prediction="anger")).json()["id"])
    leaderboard.hand_in(guess, by=stranger, **DESCRIPTION)
    leaderboard.decide(guess, by=reviewer, accept=True)
    assert places() == [(1, 1), (2, 2)]
    Score.objects.filter(pk=guess.pk).update(labels=entry.labels)
    assert places() == [(1, 2), (1, 2)]
