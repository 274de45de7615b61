"""The page on whether each two emotions can be told apart in a new corpus, and by which cues."""

from typing import Any

from django.http import HttpRequest

from analysis.base.wording import counted, listed, spelled
from analysis.features.measures import MEASURES
from analysis.findings.emotions import size_sentences
from analysis.findings.emotions.sizes import EmotionPair, Sizes
from analysis.findings.verdicts.results import VERDICTS
from registry.analyses.visible import VisibleRelease
from registry.pages.findings.charts import estimates


def context(release: VisibleRelease, request: HttpRequest) -> dict[str, Any]:
    if not release.sizes:
        return {}
    pairs = sorted(
        release.sizes.pairs, key=lambda pair: -pair.accuracy.mean if pair.accuracy else 0
    )
    rows = [dict(pair.accuracy) | {"label": _name(pair)} for pair in pairs if pair.accuracy]
    return {
        "answer": answer(pairs),
        "unusual": _unusual(release.sizes),
        "pairs": [
            (
                pair,
                VERDICTS[pair.verdict],
                size_sentences.of_pair(pair),
                size_sentences.of_cues(pair),
            )
            for pair in pairs
        ],
        "spec": rows
        and estimates.intervals(
            rows,
            "Two emotions told apart in a new corpus",
            "share told apart, with 95% interval over corpora",
            domain=(0, 1),
            layout=".0%",
            line=0.5,
            is_posterior=False,
        ),
    }


def _unusual(sizes: Sizes) -> list[str]:
    """Name each corpus that some cues leave out, with the measures and emotions concerned."""
    places: dict[str, list[str]] = {}
    for one in sizes.unusual:
        places.setdefault(one.corpus, []).append(f"{MEASURES[one.measure].noun} in {one.emotion}")
    return [
        f"{sizes.names[corpus]} is left out for {listed(own)}." for corpus, own in places.items()
    ]


def _name(pair: EmotionPair) -> str:
    return f"{pair.emotion} from {pair.other}"


def answer(pairs: list[EmotionPair]) -> str:
    """Say how many pairs can be told apart, and name the easiest and the hardest."""
    tested = sorted((pair.accuracy.mean, _name(pair)) for pair in pairs if pair.accuracy)
    if not tested:
        return "This test needs three corpora with the same two emotions, and there are fewer."
    clear = sum(pair.verdict == "yes" for pair in pairs)
    opening = (
        f"The answer is clearly yes for {spelled(clear) if clear else 'none'} of the "
        f"{counted(len(tested), 'tested pair')}: their whole interval, before it is rounded, lies "
        "above the 50% that guessing gives."
    )
    if len(tested) == 1:
        return opening
    least, hardest = tested[0]
    most, easiest = tested[-1]
    return (
        f"{opening} It is easiest to tell {easiest} ({most:.0%}), and hardest to tell {hardest} "
        f"({least:.0%})."
    )
