"""Say in plain words how a system compares with listeners."""

from collections.abc import Iterator

from analysis.base.wording import counted, listed
from analysis.listeners.figures import Estimate
from analysis.listeners.machine_figures import AgainstLabels, AgainstVotes, BesideListeners
from analysis.stats.intervals import estimated


def sentences(found: BesideListeners, system: str) -> list[str]:
    """Say all that the figures show. `system` names it within a sentence, as "your system" does."""
    said = [of_labels(found.against_labels, system)] if found.against_labels else []
    return [of_clips(found), *said, *_of_votes(found.against_votes, system)]


def of_clips(found: BesideListeners) -> str:
    """Say what both sides were scored on, and what was set aside."""
    said = [
        f"The comparison uses {counted(found.recordings, 'recording')} with "
        f"{counted(found.ratings, 'vote')} for {listed(found.classes, 'or')}, and the 95% "
        f"intervals allow for the sampling of {listed(found.over)}."
    ]
    others = {"vote": found.other_votes, "prediction": found.other_predictions}
    if aside := [counted(count, noun) for noun, count in others.items() if count]:
        said.append(
            f"It leaves out {listed(aside)} for an answer that only the listeners, or only the "
            "system, could give."
        )
    if not found.against_labels:
        said.append("The labels were made from these votes, so listeners are not scored on them.")
    return " ".join(said)


def standing(lead: Estimate) -> str:
    """Say where a system stands, given its lead with the interval of that."""
    if lead.low is None:
        return "cannot be tested against"
    if not lead.excludes_zero:
        return "does not clearly differ from"
    return "is ahead of" if lead.mean > 0 else "is behind"


def of_labels(found: AgainstLabels, system: str) -> str:
    return (
        f"The mean recall of the intended emotion is {estimated(found.system, '.1%')} for "
        f"{system}, {estimated(found.listener, '.1%')} for one listener, and "
        f"{estimated(found.majority, '.1%')} for the listeners’ majority. So it "
        f"{standing(found.over_listener)} one listener, and {standing(found.over_majority)} the "
        "majority."
    )


def _of_votes(found: AgainstVotes, system: str) -> Iterator[str]:
    said = (
        f"Of a recording’s votes, {estimated(found.agreement, '.1%')} agree with {system}. Chance "
        f"gives {found.chance:.1%}."
    )
    if found.ceiling < 1:
        said += f" Since listeners disagree, no system could get more than {found.ceiling:.1%}."
    if found.between_listeners:
        said += f" Listeners agree with each other in {estimated(found.between_listeners, '.1%')}."
    yield said
    if found.brier:
        yield (
            "Against the votes, its probabilities have a Brier score of "
            f"{estimated(found.brier, '.3f')}, where lower is better. Always predicting the "
            f"overall shares of the votes would score {found.brier_chance:.3f}, and predicting "
            f"each recording’s own shares would score {found.brier_floor:.3f}."
        )
