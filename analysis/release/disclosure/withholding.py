"""Remove from a release's results the figures that would describe a few closed people."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, TypeVar

from pydantic import Field

from analysis.base.values import Value
from analysis.corpus.pool import PoolDescription
from analysis.factors.results import Robustness, SolvedFactors
from analysis.findings.crossed.results import CrossedAnswer
from analysis.findings.emotions.results import Atlas
from analysis.findings.emotions.sizes import Sizes
from analysis.findings.terms.results import TermAnswer
from analysis.findings.verdicts.results import Evidence
from analysis.listeners.of_corpus import CorpusListeners
from analysis.models.levels import EVERYONE, GLOBAL, is_person
from analysis.models.quantities import figures
from analysis.models.quantities.reliability import heterogeneity
from analysis.models.results import (
    CorpusSlope,
    Correlation,
    CultureDistance,
    Figures,
    FitSummary,
    Quantities,
    Variability,
)
from analysis.release.disclosure import rounding
from analysis.release.disclosure.aggregates import aggregates_of
from analysis.release.disclosure.few_speakers import ClosedCorpora
from analysis.release.disclosure.thin_cells import ALL, Cell
from analysis.release.headlines import SIZES
from analysis.release.results import ControlFit, Results

Row = TypeVar("Row")

# The beginnings of the names of those figures that stay public though some of their parts do not.
OVERALL_FIGURES = (
    "median_heterogeneity",
    "clear_departures",
    "contribution_",
    "variability_",
    "correlation_",
)


class Overall(Value):
    """What is taken over all emotions and corpora, the withheld ones included."""

    figures: Figures = Field(default_factory=dict)
    slopes_with_i_squared: int = 0
    varying_levels: frozenset[str] = frozenset()  # those with two groups or more

    @classmethod
    def of(cls, results: Results) -> Self:
        quantities = results.quantities
        # None of the figures that are kept depends on which fit is given.
        every = figures.of(results.fits[0], quantities) if results.fits else {}
        return cls(
            figures={name: every[name] for name in every if name.startswith(OVERALL_FIGURES)},
            slopes_with_i_squared=len(quantities.i_squared),
            varying_levels=frozenset(row.level for row in quantities.variability or ()),
        )


def only_sizes(headlines: Figures) -> Figures:
    """Return the headlines of a pool that is withheld as a whole, whose counts stay public."""
    return {name: value if name in SIZES else None for name, value in headlines.items()}


@dataclass(frozen=True)
class Withholding:
    """Which figures of one release are withheld from one visitor. It holds none of them."""

    pool: PoolDescription = field(hash=False)
    pivot: str
    closed: ClosedCorpora
    is_pool: bool = False  # even the headlines and the comparison of the models are withheld
    cells: frozenset[Cell] = frozenset()
    models: frozenset[str] = frozenset()  # those with a predictor that sets a few people apart
    terms: frozenset[str] = frozenset()  # those that do so in any emotion

    def hides(self, level: str, group: str, emotion: str = ALL) -> bool:
        """Return whether the group's figures are withheld, in all or for this emotion."""
        return not self.cells.isdisjoint({(level, group, ALL), (level, group, emotion)})

    @cached_property
    def emotions(self) -> set[str]:
        """The emotions with so few speakers that even their global slopes are withheld."""
        mapped = set(self.pool.emotions) - {self.pivot}
        return {name for name in mapped if self.hides(GLOBAL, EVERYONE, name)}

    @property
    def is_everything(self) -> bool:
        """Whether the slopes of every emotion are withheld, and so all else too."""
        return self.emotions == set(self.pool.emotions) - {self.pivot}

    def touches(self, level: str, group: str) -> bool:
        """Return whether any more of this group is withheld than of everyone."""
        shown = set(self.pool.emotions) - self.emotions
        return any(self.hides(level, group, emotion) for emotion in shown)

    def of_results(self, whole: Results) -> Results:
        """Return the aggregates that may be shown."""
        if self.is_everything:
            return Results(
                specification=whole.specification,
                libraries=whole.libraries,
                pool=whole.pool,
                factors=None,
                fits=[],
                quantities=Quantities(),
                folds={},
                comparison=[] if self.is_pool else whole.comparison,
                headlines=only_sizes(whole.headlines) if self.is_pool else whole.headlines,
            )
        # The fields are named one by one, so that a new one is withheld until it is listed here.
        shown = Results(
            specification=whole.specification,
            libraries=whole.libraries,
            pool=whole.pool,
            factors=whole.factors and self.of_factors(whole.factors),
            fits=[self._of_fit(fit) for fit in whole.fits],
            quantities=self._of_quantities(whole.quantities),
            folds=whole.folds,
            comparison=whole.comparison,
            headlines=whole.headlines,
            shows_each_corpus=not self.closed.exposed,
            evidence=self.of_evidence(whole.evidence),
            own_baseline=self.of_evidence(whole.own_baseline),
            atlas=self.of_atlas(whole.atlas),
            sizes=self.of_sizes(whole.sizes, whole.public_sizes),
            terms=whole.terms and list(filter(self._allows_term, whole.terms)),
            crossed=self.of_crossed(whole.crossed),
            listeners=self.of_listeners(whole.listeners),
            controls=[self._of_control(fit) for fit in whole.controls],
            unfitted=whole.unfitted,
            outcome_fits={n: f for n, f in whole.outcome_fits.items() if n not in self.models},
        )
        return aggregates_of(shown)

    def overall(self, whole: Results) -> Overall:
        """Return what is taken over all of the results.

        A level's mean spread is left out if a single one of its parts is withheld, because the
        other parts could be subtracted from it.
        """
        if self.is_everything:
            return Overall()
        overall = Overall.of(whole)
        spreads = figures.on_common_emotions(whole.quantities.variability or [])
        hidden = Counter(f"variability_{row.level}" for row in spreads if self._hides_row(row))
        kept = {name: value for name, value in overall.figures.items() if hidden[name] != 1}
        return overall.model_copy(update={"figures": kept})

    def of_factors(self, whole: SolvedFactors) -> SolvedFactors:
        """Return the factors with which anything is scored for this visitor."""
        factors = whole.model_copy(update={"robustness": self._kept(whole.robustness)})
        return rounding.rounded(factors) if self.closed.exposed else factors

    def of_evidence(self, whole: Evidence | None) -> Evidence | None:
        """Return the verdicts that may be shown.

        The corpora's recalls are withheld together, since their mean would give a single one away.
        """
        if not whole or self.is_everything:
            return None
        if whole.recall_by_corpus and self.closed.exposed:
            return whole.model_copy(update={"recall_by_corpus": []})
        return whole

    def of_atlas(self, whole: Atlas | None) -> Atlas | None:
        """Return the profiles that may be shown.

        A split by sex, intensity or age is withheld whole, as its groups add up to the total.
        """
        if not whole or self.is_everything:
            return None
        allows = self.closed.allows
        return Atlas(
            corpora=[corpus for corpus in whole.corpora if allows(corpus.slug, corpus.speakers)],
            profiles=[row for row in whole.profiles if allows(row.corpus, row.speakers)],
            group_profiles=[
                row for row in whole.group_profiles if allows(row.corpus, row.finest, by_group=True)
            ],
            tempo_is_of_speech=whole.tempo_is_of_speech,
        )

    def of_sizes(self, *versions: Sizes | None) -> Sizes | None:
        """Return the first of these that pools nothing which is withheld, if there is one."""
        if self.is_everything:
            return None
        for sizes in filter(None, versions):
            if all(self.closed.allows(cell.corpus, cell.speakers) for cell in sizes.cells):
                return sizes
        return None

    def of_listeners(self, whole: list[CorpusListeners] | None) -> list[CorpusListeners] | None:
        """Return each rated corpus with the figures that enough people stand behind."""
        return whole and [one.visible(self.closed.clearance(one.corpus)) for one in whole]

    def of_crossed(self, whole: list[CrossedAnswer] | None) -> list[CrossedAnswer] | None:
        """Return the comparisons of cultures that set no few closed speakers apart."""
        allows = self.closed.allows
        return whole and [
            answer
            for answer in whole
            if all(allows(slug, finest, by_group=True) for slug, finest in answer.finest.items())
        ]

    def _allows_term(self, answer: TermAnswer) -> bool:
        return answer.term not in self.terms and all(
            self.closed.allows(slug, speakers, by_group=True)
            for effect in answer.effects
            for slug, speakers in effect.speakers.items()
        )

    def _of_fit(self, fit: FitSummary) -> FitSummary:
        if fit.model in self.models:
            return fit.model_copy(update={"parameters": [], "coding": {}})
        return fit.model_copy(update={"parameters": self._kept(fit.parameters)})

    def _of_quantities(self, quantities: Quantities) -> Quantities:
        """Work out I² again, since with the other corpora's slopes it would give a hidden one."""
        kept = Quantities(**{name: rows and self._kept(rows) for name, rows in quantities})
        if kept.heterogeneity and kept.corpus_mappings != quantities.corpus_mappings:
            again = heterogeneity(kept.corpus_mappings or [])
            return kept.model_copy(update={"heterogeneity": again})
        return kept

    def _of_control(self, fit: ControlFit) -> ControlFit:
        left = {
            "global_mapping": fit.global_mapping and self._kept(fit.global_mapping),
            "quantities": fit.quantities and self._of_quantities(fit.quantities),
        }
        return fit.model_copy(update=left)

    def _kept(self, rows: Sequence[Row]) -> list[Row]:
        return [row for row in rows if not self._hides_row(row)]

    def _hides_row(self, row: Any) -> bool:
        match row:
            case Robustness(level=level, group=group):
                return self.hides(level, group)
            case CultureDistance(culture=culture, other=other):
                return self.hides("culture", culture) or self.hides("culture", other)
            case CorpusSlope(corpus=corpus, emotion=e) if self.hides("corpus", corpus, e):
                return True
            case Variability(level=level, emotion=e) if self._hides_spread(level, e):
                return True
            case Correlation(other=other) if other in self.emotions:
                return True
        return row.emotion in self.emotions

    def _hides_spread(self, level: str, emotion: str) -> bool:
        """Return whether a spread, with the slopes of the shown groups, would give the rest."""
        if is_person(level):
            closed = [c for c in self.pool.corpora if c.slug in self.closed.slugs]
            return self.closed.are_few(sum(c.speakers for c in closed if emotion in c.emotions))
        return any(
            self.hides(level, group, emotion) for own, group, _ in self.cells if own == level
        )
