"""Search, filter, count and sort the catalog. The page, its CSV and the API share this.

All listings fit in memory, which makes "not known" an answer of its own and costs few queries.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from django import forms
from django.http import QueryDict

from analysis.corpus.vocabulary import NEIGHBOURS
from registry.catalog.entries import Entry, declared_number, held_number, load_entries
from registry.catalog.facets import BOUNDS, FACETS, UNKNOWN, Facet
from registry.catalog.search import Query

SORTS = {
    "name": "name",
    "-year": "newest",
    "year": "oldest",
    "-n_speakers": "most speakers",
    "-n_recordings": "most recordings",
    "-hours": "most hours",
}
MOST_CHOSEN = 100
PARAMETERS = (
    "q",
    *(facet.name for facet in FACETS),
    "language_other_than",
    *(bound.name for bound in BOUNDS),
    "unknown",
    "sort",
)


# By filter: False if an entry fails it, and None if the fact that it asks about is unknown.
Missed = dict[str, bool | None]


class Result(Entry):
    """An entry that the finder has found."""

    uncertain: bool  # it is there only because some of its facts are unknown
    instead: list[str]  # its own words for emotions that were searched for


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    count: int
    chosen: bool


@dataclass(frozen=True)
class CountedFacet:
    """A facet as the page shows it, with a count for each of its options."""

    name: str
    label: str
    options: list[Option]
    active: bool


class Finder(forms.Form):
    """The search, the filters and the order that an address asks for, with their results."""

    q = forms.CharField(label="Search", required=False, max_length=200, widget=forms.SearchInput)
    sort = forms.ChoiceField(label="Sort by", required=False, choices=SORTS)
    unknown = forms.BooleanField(label="Include corpora that might match", required=False)

    def __init__(self, given: QueryDict) -> None:
        super().__init__(given, label_suffix="")
        for bound in BOUNDS:
            self.fields[bound.name] = forms.FloatField(
                label=bound.label, required=False, min_value=0
            )
        self.is_valid()  # a faulty field filters nothing, and shows its error
        self.chosen = {facet.name: _chosen(given, facet.name, facet) for facet in FACETS}
        self.other_than = _chosen(given, "language_other_than", FACETS[1])
        self.query = Query(self.cleaned_data.get("q", ""))
        self.entries = load_entries()

    @property
    def bounds(self) -> list[forms.BoundField]:
        return [self[bound.name] for bound in BOUNDS]

    @cached_property
    def _verdicts(self) -> list[tuple[Entry, Missed]]:
        """Return the entries that the search finds, each with the filters that it does not pass."""
        facets = [facet for facet in FACETS if self.chosen[facet.name]]
        limits = {b: limit for b in BOUNDS if (limit := self.cleaned_data.get(b.name)) is not None}
        verdicts: list[tuple[Entry, Missed]] = []
        for entry in filter(self.query.matches, self.entries) if self.query.words else self.entries:
            tests = {f.name: f.test(f.values(entry), self.chosen[f.name]) for f in facets}
            tests |= {bound.name: bound.test(entry, limit) for bound, limit in limits.items()}
            if self.other_than:
                spoken = entry["languages"]
                tests["other"] = bool(set(spoken) - set(self.other_than)) if spoken else None
            verdicts.append((entry, {name: result for name, result in tests.items() if not result}))
        return verdicts

    def _passes(self, missed: Missed, but: str = "") -> bool:
        """Return whether an entry that missed these filters is listed, leaving `but` aside."""
        lenient = self.cleaned_data["unknown"]
        return not missed or all(
            name == but or (lenient and r is None) for name, r in missed.items()
        )

    @cached_property
    def results(self) -> list[Result]:
        """Return the corpora that match, in the chosen order. Unknown sizes and years come last."""
        found: list[Result] = [
            {**entry, "uncertain": bool(missed), "instead": self.query.found_by(entry)}
            for entry, missed in self._verdicts
            if self._passes(missed)
        ]
        found.sort(key=lambda entry: entry["name"].casefold())
        order = self.cleaned_data.get("sort") or "name"
        if (fact := order.lstrip("-")) != "name":
            sign = -1 if order.startswith("-") else 1
            sizes = {e["slug"]: declared_number(e, fact) or held_number(e, fact) for e in found}
            found.sort(key=lambda e: (sizes[e["slug"]] is None, sign * (sizes[e["slug"]] or 0)))
        elif self.query.words:
            found.sort(key=self.query.rank)
        return found

    @property
    def other_words(self) -> list[tuple[str, str]]:
        """Return what some corpora call a ticked emotion, with the query that asks for that."""
        chosen = self.chosen["emotion"]
        offers = []
        for word, emotion in NEIGHBOURS.items():
            if emotion in chosen and word not in chosen:
                query = cast(QueryDict, self.data).copy()
                query.setlist("emotion", [word if name == emotion else name for name in chosen])
                query.pop("page", None)
                offers.append((word, query.urlencode()))
        return offers

    @property
    def might_match(self) -> int:
        """Count the corpora that fail no filter, but lack a fact that one asks about."""
        return sum(bool(missed) and False not in missed.values() for _, missed in self._verdicts)

    @property
    def facets(self) -> list[CountedFacet]:
        """Return the facets, with each option's number of results under the other filters."""
        return [self._counted(facet) for facet in FACETS]

    def _counted(self, facet: Facet) -> CountedFacet:
        chosen = self.chosen[facet.name]
        pool: Sequence[Entry] = self.results
        if chosen and not facet.needs_all:
            pool = [entry for entry, missed in self._verdicts if self._passes(missed, facet.name)]
        counts = Counter(value for entry in pool for value in facet.values(entry) or [UNKNOWN])
        order = sorted(
            {*counts, *chosen}, key=lambda v: (v not in chosen, v == UNKNOWN, -counts[v], v)
        )
        options = [
            Option(v, v if v == UNKNOWN else facet.namer(v), counts[v], v in chosen) for v in order
        ]
        return CountedFacet(facet.name, facet.label, options, active=bool(chosen))


def _chosen(given: QueryDict, name: str, facet: Facet) -> list[str]:
    texts = filter(None, given.getlist(name)[:MOST_CHOSEN])
    return list(dict.fromkeys(facet.reader(text) or text for text in texts))
