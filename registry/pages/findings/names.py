"""What the pages call models, factors and groups."""

from collections.abc import Callable

from analysis.mapping.formulas import Formula
from analysis.mapping.specification import SVM
from analysis.vocabulary import country_name, language_name
from registry.analyses.findings import Findings
from registry.analyses.models import Release
from registry.pages.formatting import culture, listed


def model_label(release: Release, model: str) -> str:
    """Models that the pool cannot tell apart are one entry, never ranked among themselves."""
    if model == SVM:
        return "linear SVM"
    names = release.specification.formulas
    return " = ".join(name for name in names if release.original(name) == release.original(model))


def model_labels(release: Release) -> dict[str, str]:
    """Of the models that were fitted."""
    fitted = (name for name in release.specification.formulas if release.original(name) == name)
    return {name: model_label(release, name) for name in fitted}


def meaning(formula: Formula) -> str:
    if formula.varying_slopes:
        return f"the mapping varies by {listed(formula.varying_slopes)}"
    return "the mapping does not vary" if formula.has_slopes else "acoustics play no part"


def factor_labels(findings: Findings) -> dict[str, str]:
    return {key: f"{key} {name}" for key, name in findings.release.factors.names.items()}


def group_label(release: Release, level: str, code: str) -> str:
    if level == "corpus":
        return corpus_labels(release)[code]
    if level == "language" and "-" in code:  # a variety, in a table of distances
        return culture("-".join(reversed(code.split("-"))))
    namers: dict[str, Callable[[str], str]] = {
        "culture": culture,
        "country": country_name,
        "language": language_name,
    }
    return namers.get(level, str)(code)


def corpus_labels(release: Release) -> dict[str, str]:
    return distinct_labels({corpus.slug: corpus.name for corpus in release.pool.corpora})


def distinct_labels(names: dict[str, str]) -> dict[str, str]:
    """By slug. Two corpora of one name get their slugs too, or a chart would merge them."""
    every = list(names.values())
    return {slug: n if every.count(n) == 1 else f"{n} ({slug})" for slug, n in names.items()}
