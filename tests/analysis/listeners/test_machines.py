"""The listeners and the systems are simulated."""

import numpy as np
import pandas as pd
import pytest

from analysis.base.visibility import Clearance
from analysis.listeners.machine_sentences import sentences
from analysis.listeners.machines import beside_listeners
from tests.support.rated_tables import ratings_of

CLASSES = ["neutral", "anger", "sadness"]
GUEST = Clearance(reads_rows=False, fewest=5)
ROWS = pd.DataFrame({"label": ["anger", "anger", "sadness"], "speaker": ["a", "b", "c"]})
VOTES = pd.DataFrame(
    {
        "x": ["anger", "anger", "sadness"],
        "y": ["anger", "sadness", "sadness"],
        "z": ["sadness", None, "sadness"],
    }
)
SAID = pd.Series(["anger", "sadness", "sadness"])


def study(seed, listeners=8, heard=0.5, recognised=0.5):
    """Each side knows the label with its own probability, and otherwise guesses."""
    random = np.random.default_rng(seed)
    rows = pd.DataFrame({"label": CLASSES * 48, "speaker": np.repeat(list("abcdefghijkl"), 12)})

    def answers(share):
        return rows.label.where(random.random(144) < share, random.choice(CLASSES, 144))

    skills = heard * random.uniform(0.5, 1.5, listeners)
    votes = pd.DataFrame({f"r{number}": answers(skill) for number, skill in enumerate(skills)})
    return rows, answers(recognised), ratings_of(votes), CLASSES


def test_the_figures_are_those_worked_out_on_paper():
    stated = pd.DataFrame({"neutral": 0.0, "anger": [1, 0.5, 0], "sadness": [0, 0.5, 1]})
    found = beside_listeners(ROWS, SAID, ratings_of(VOTES), CLASSES, probabilities=stated)
    labels = found.against_labels
    assert found.classes == ["anger", "sadness"]
    assert labels.system.mean == pytest.approx((1 / 2 + 1) / 2)
    assert labels.listener.mean == pytest.approx((3 / 5 + 1) / 2)
    assert labels.majority.mean == pytest.approx((1.5 / 2 + 1) / 2)
    votes = found.against_votes
    assert votes.agreement.mean == pytest.approx((2 / 3 + 1 / 2 + 1) / 3)
    assert votes.between_listeners.mean == pytest.approx((1 / 3 + 0 + 1) / 3)
    assert votes.brier.mean == pytest.approx((2 / 3 + 1 / 2 + 0) / 3)
    assert votes.brier_floor == pytest.approx((4 / 9 + 1 / 2 + 0) / 3)


def test_answers_that_only_one_side_had_are_set_aside_and_counted():
    votes = VOTES.assign(w=["fear", "none of these", None])
    found = beside_listeners(
        ROWS, SAID.mask(SAID.index == 1, "neutral"), ratings_of(votes), CLASSES
    )
    assert (found.recordings, found.other_votes, found.other_predictions) == (2, 1, 1)
    assert "leaves out 1 vote and 1 prediction" in sentences(found, "it")[0]


def test_nothing_is_compared_without_two_shared_classes_or_single_votes():
    assert beside_listeners(ROWS, SAID, ratings_of(VOTES), ["anger", "fear"]) is None
    majorities = ratings_of(VOTES).assign(role="mean of listeners")
    assert beside_listeners(ROWS, SAID, majorities, CLASSES) is None


def test_listeners_are_not_scored_on_labels_that_they_made():
    found = beside_listeners(*study(0), labels_are_votes=True)
    assert found.against_labels is None
    assert "made from these votes" in sentences(found, "it")[0]


def test_a_system_as_good_as_a_listener_is_seldom_called_different():
    leads = [beside_listeners(*study(seed)).against_labels.over_listener for seed in range(60)]
    assert sum(lead.excludes_zero for lead in leads) <= 7


def test_a_system_is_ahead_of_listeners_who_guess_and_agrees_with_them_by_chance():
    found = beside_listeners(*study(0, heard=0, recognised=0.9))
    assert "is ahead of one listener" in sentences(found, "it")[1]
    assert found.against_labels.listener.mean == pytest.approx(1 / 3, abs=0.06)
    votes = found.against_votes
    assert votes.agreement.mean == pytest.approx(votes.chance, abs=0.06)


def test_a_guest_sees_nothing_of_four_listeners_or_of_a_class_with_few_speakers():
    assert beside_listeners(*study(0, listeners=4)).visible(GUEST) is None
    rows, said, ratings, _ = study(0, listeners=5)
    assert beside_listeners(rows, said, ratings, CLASSES).visible(GUEST).against_labels
    few = rows[(rows.label != "anger") | (rows.speaker < "c")]
    assert beside_listeners(few, said, ratings, CLASSES).visible(GUEST) is None
