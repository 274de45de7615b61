"""The five answers, as the overview and the home page show them."""

from typing import Any

from analysis.corpus.eligibility import REQUIRED
from analysis.corpus.laboratories import laboratory_names
from analysis.findings.verdicts.results import Finding, Question
from analysis.models.levels import Culture
from registry.analyses.visible import VisibleRelease
from registry.catalog.models import Corpus
from registry.pages.findings import groups
from registry.pages.findings.profiled import Profiled

PAGE_OF: dict[Question, str] = {
    "mapping_transfers": "recognition",
    "speakers_differ": "generalisability",
    "sexes_differ": "generalisability",
    "corpora_differ": "reliability",
    "cultures_differ": "specificity",
}
MOST_LISTED = 5


def context(release: VisibleRelease) -> dict[str, Any]:
    if not (evidence := release.evidence):
        return {}
    return {
        "evidence": evidence,
        "answers": [(finding, PAGE_OF[finding.question]) for finding in evidence.findings],
        "sex_gap": sex_gap(release),
    }


def sex_gap(release: VisibleRelease) -> str:
    """Return a sentence on how much the sexes differ, if the verdict is that they do."""
    finding = answer(release, "sexes_differ")
    if not finding or finding.verdict != "yes":
        return ""
    profiled = Profiled.of(release)
    return groups.gap_between_sexes(profiled) if profiled else ""


def answer(release: VisibleRelease, question: Question) -> Finding | None:
    """Return the release's answer to one question, if it has verdicts."""
    return evidence.finding(question) if (evidence := release.evidence) else None


def candidates(release: VisibleRelease) -> dict[str, list[Corpus]]:
    """Return for each culture with one laboratory the listings that might bring a second."""
    evidence = release.evidence
    if not evidence or evidence.finding("cultures_differ").verdict != "cannot_tell":
        return {}
    possible = {f"current__{fact}__in": (wanted, "") for fact, wanted in REQUIRED.items()}
    eligible = Corpus.objects.listed().filter(**possible)
    others = eligible.exclude(slug__in=[corpus.slug for corpus in release.pool.corpora])
    listings = list(others.defer("current__holding__profile"))
    lone = evidence.cultures_of_one_laboratory
    if lone is None:  # an earlier release counted corpora
        lone = [row.culture for row in release.pool.by_culture if row.corpora == 1]
    return {Culture.named(code).label: _new_to(code, release, listings) for code in lone}


def _new_to(code: str, release: VisibleRelease, listings: list[Corpus]) -> list[Corpus]:
    """Return the first listings of a culture, except those of a laboratory that it already has."""
    culture = Culture.named(code)
    pooled = (corpus for corpus in release.pool.corpora if code in corpus.cultures)
    had = {name for corpus in pooled for name in laboratory_names(corpus.laboratory)}
    return [
        corpus
        for corpus in listings
        if culture.language in corpus.version.languages
        and culture.country in corpus.version.countries
        and had.isdisjoint(laboratory_names(corpus.version.laboratory))
    ][:MOST_LISTED]
