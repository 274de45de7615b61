"""The figures that are followed from release to release, each beside the paper's."""

from collections.abc import Callable
from dataclasses import dataclass

from registry.catalog.access import Visitor
from registry.releases.findings import SVM, Findings
from registry.releases.models import Release
from registry.releases.withholding import Withheld


@dataclass(frozen=True)
class Headline:
    name: str
    label: str
    layout: str  # for both Python's `format` and Vega's
    paper: str  # as van Rijn and Larrouy-Maestri (2023) state it, or empty
    measure: Callable[[Findings], float | None]
    rests_on_factors: bool = False  # and so is not compared across a change in their meaning

    def text(self, value: float | None) -> str:
        return "" if value is None else format(value, self.layout)


def _in_sample(model: str, paper: str) -> Headline:
    label = f"In-sample UAR, {model} model"
    return Headline(f"uar_{model}", label, ".1%", paper, lambda f: f.summaries[model]["uar"])


def _held_out(classifier: str, label: str, paper: str) -> Headline:
    name, label = f"held_out_uar_{classifier}", f"Held-out UAR, {label}"
    return Headline(name, label, ".1%", paper, lambda f: f.held_out_uar(classifier))


HEADLINES = (
    Headline("corpora", "Corpora", ",.0f", "24", lambda f: len(f.release.pool["corpora"])),
    Headline("speakers", "Speakers", ",.0f", "432", lambda f: f.release.pool["speakers"]),
    Headline("recordings", "Recordings", ",.0f", "52,709", lambda f: f.release.pool["recordings"]),
    Headline("minutes", "Minutes", ",.0f", "3,252", lambda f: f.release.pool["minutes"]),
    Headline(
        "variance_explained",
        "Variance that the factors explain",
        ".1%",
        "57%",
        lambda f: sum(factor["variance_explained"] for factor in f.release.factors["factors"]),
    ),
    Headline(
        "median_heterogeneity",
        "Median I² across corpora",
        ".0%",
        "",
        lambda f: float(f.i_squared.median()) if len(f.i_squared) else None,
        rests_on_factors=True,
    ),
    _in_sample("base", "40.8%"),
    _in_sample("culture", "48.6%"),
    _in_sample("big", "69.8%"),
    _held_out("base", "base model", "22.7%"),
    _held_out(SVM, "linear SVM", "25.5%"),
    Headline(
        "global_contribution",
        "Contribution of the global mapping",
        ".0%",
        "20–25%",
        lambda f: f.level_shares.get("global"),
        rests_on_factors=True,
    ),
)
SIZES = ("corpora", "speakers", "recordings", "minutes")
PAPER = {headline.name: headline.paper for headline in HEADLINES}


def measure(findings: Findings) -> dict[str, float | None]:
    return {headline.name: headline.measure(findings) for headline in HEADLINES}


def shown(release: Release, visitor: Visitor | None) -> dict[str, float | None]:
    is_withheld = Withheld(release, visitor).is_pool
    return {n: None if is_withheld and n not in SIZES else v for n, v in release.headlines.items()}
