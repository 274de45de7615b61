"""What the pages call models, factors and groups."""

from collections.abc import Callable

from analysis.corpus.vocabulary import country_name, language_name
from analysis.factors.keys import factors_among
from analysis.models.formulas import Formula, Term
from analysis.models.levels import SENTENCE
from analysis.models.specification import SVM
from registry.analyses.visible import VisibleRelease
from registry.pages.formatting import culture, listed


def model_label(release: VisibleRelease, model: str) -> str:
    """Return a model's label. Models that the pool makes identical share one, as "a = b"."""
    if model == SVM:
        return "linear SVM"
    names = release.specification.formulas
    return " = ".join(name for name in names if release.original(name) == release.original(model))


def model_labels(release: VisibleRelease) -> dict[str, str]:
    """Return the label of each model that was fitted."""
    fitted = (name for name in release.specification.formulas if release.original(name) == name)
    return {name: model_label(release, name) for name in fitted}


def paper_shaped_labels(release: VisibleRelease) -> dict[str, str]:
    """Return the label of each fitted model that has the shape of the paper's."""
    shaped = release.specification.paper_shaped
    return {name: label for name, label in model_labels(release).items() if name in shaped}


def meaning(formula: Formula) -> str:
    """Say in words what a formula lets the mapping vary by."""

    def columns(term: Term) -> list[str]:
        return [variable.column for variable in term]

    acoustic = [
        columns(t) for part in formula.parts for t in part.terms if factors_among(columns(t))
    ]
    levels = [
        f"{part.level} (near ones alike)" if part.distances else part.level
        for part in formula.varying
        if any(factors_among(columns(term)) for term in part.terms)
    ]
    others = (name for names in acoustic for name in names if not factors_among([name]))
    by = list(dict.fromkeys([*others, *levels]))
    how = f"varies by {listed(by)}" if by else "is the same for all speakers and corpora"
    said = f"the mapping {how}"
    said = said if acoustic else "acoustics play no part"
    if SENTENCE in formula.varying_intercepts:
        said += ", and each sentence can make some emotions likelier"
    return said


def factor_labels(release: VisibleRelease) -> dict[str, str]:
    return {key: f"{key} {name}" for key, name in release.factors.names.items()}


def group_label(release: VisibleRelease, level: str, code: str) -> str:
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


def corpus_labels(release: VisibleRelease) -> dict[str, str]:
    return distinct_labels({corpus.slug: corpus.name for corpus in release.pool.corpora})


def distinct_labels(names: dict[str, str]) -> dict[str, str]:
    """Add the slug to each name that two corpora share, or a chart would merge them."""
    every = list(names.values())
    return {slug: n if every.count(n) == 1 else f"{n} ({slug})" for slug, n in names.items()}
