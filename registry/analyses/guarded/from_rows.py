"""A release that the site has stored, withheld for its visitor by today's access."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import F, IntegerField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.http import Http404

from analysis.findings.emotions.sizes import Sizes
from analysis.findings.verdicts.results import Evidence
from analysis.models.levels import corpus_of, is_person
from analysis.release.changes import Changes
from analysis.release.disclosure.few_speakers import ClosedCorpora
from analysis.release.disclosure.thin_cells import is_pool_thin
from analysis.release.disclosure.withholding import Overall, Withholding, only_sizes
from analysis.release.file import Release as ReleaseFile
from analysis.release.results import Results
from registry.analyses import downloads, file_cache
from registry.analyses.guarded import deciding, notices, portable, posterior, score_files
from registry.analyses.guarded.rows import StoredRows, open_versions
from registry.analyses.guarded.stored import LARGE, checksum, file_name, shared, whole
from registry.analyses.models import ModelFit, Release
from registry.analyses.visible import (
    Milestone,
    Offers,
    Rows,
    VisibleAtlas,
    VisibleRelease,
)
from registry.catalog.access import Visitor, is_reviewer, shown_in_full
from registry.catalog.exports.streams import Files
from registry.catalog.models import Corpus, Version

MOST_CHECKS = 20
PREVIOUS = Cast(KT("changes__previous"), IntegerField())


@lru_cache(8)
def _shown_figures(release_id: int, _: str, withheld: Withholding) -> tuple[Results, Overall]:
    """Return what is left of a release's results. Visitors with the same access share that.

    The second argument is the checksum of the stored results, so that none outlasts a change.
    """
    results = whole(release_id).results()
    return withheld.of_results(results), withheld.overall(results)


class StoredRelease(VisibleRelease):
    """A numbered release or a sensitivity check.

    `as_if_closed` withholds its figures as if every corpus had closed, for a report that will
    outlast today's access.
    """

    id: int
    offers = Offers(
        citation=True, file=True, paper=True, history=True, audio=True, hold_out=True, rows=True
    )

    def __init__(self, release: Release, visitor: Visitor, *, as_if_closed: bool = False) -> None:
        assert release.published_at
        self.id = release.pk
        self.key = release.key
        self.title = str(release)
        self.file_stem = release.file_stem
        self.number = release.number
        self.doi = release.doi
        self.published_at = release.published_at
        self.variant = release.variant
        self.is_public = bool(release.number) or release.is_public
        self.specification = release.specification
        self.pool = release.pool
        self._visitor = visitor
        self._closed = self._closed_to(None if as_if_closed else visitor)
        is_withheld = self._withholds_pool(self._closed)
        self.headlines = only_sizes(release.headlines) if is_withheld else release.headlines
        self.comparison = [] if is_withheld else release.comparison

    # A user's analysis replaces these four rules.

    def _drafts_open_to(self, visitor: Visitor) -> frozenset[str]:
        """Return the slugs of the drafts in the pool whose rows this visitor may read."""
        return frozenset()

    def _drafts_shown_to(self, visitor: Visitor) -> frozenset[str]:
        """Return the slugs of the drafts in the pool of which this visitor may see every figure."""
        return frozenset()

    def _rosters(self, numbers: deciding.Numbers) -> Mapping[str, int]:
        """Return, by slug, the id of the roster of the speakers behind each corpus's figures."""
        return deciding.rosters_of_versions(numbers)

    def _withholds_pool(self, closed: ClosedCorpora) -> bool:
        """Return whether even the figures over the whole pool are withheld. This reads no file."""
        return is_pool_thin(self.pool, closed)

    # What is withheld

    def _closed_to(self, visitor: Visitor | None) -> ClosedCorpora:
        """Return the corpora that are closed to this visitor, or all of them for None."""
        opened = Version.objects.none() if visitor is None else shown_in_full(visitor)
        drafts = frozenset() if visitor is None else self._drafts_shown_to(visitor)
        return deciding.closed_corpora(self.pool, opened, drafts, self._rosters)

    def _withholding(self, closed: ClosedCorpora) -> Withholding:
        scores = file_name(self.id, "scores")
        is_pool = self._withholds_pool(closed)
        return deciding.withholding(self.specification, self.pool, closed, scores, is_pool=is_pool)

    @cached_property
    def _withheld(self) -> Withholding:
        return self._withholding(self._closed)

    @cached_property
    def _withheld_from_public(self) -> Withholding:
        """It is the visitor's own unless they have access to more, so it is seldom worked out."""
        if not self._visitor.is_authenticated:
            return self._withheld
        closed = self._closed_to(AnonymousUser())
        return self._withheld if closed == self._closed else self._withholding(closed)

    @property
    def shows_figures(self) -> bool:
        return not self._withheld.is_everything

    @cached_property
    def notice(self) -> str:
        return notices.of_figures(self._withheld)

    @property
    def mapped_emotions(self) -> list[str]:
        return [name for name in self.emotions[1:] if name not in self._withheld.emotions]

    def hides_group(self, level: str, group: str) -> bool:
        return self._withheld.touches(level, group)

    @cached_property
    def is_more_than_public(self) -> bool:
        own = self._withheld
        public = self._withheld_from_public
        if public is own:
            return False
        if (own.cells, own.models, own.terms) != (public.cells, public.models, public.terms):
            return True
        atlas = self._stored().atlas
        if own.of_atlas(atlas) != public.of_atlas(atlas):
            return True
        if self.pool.protocols and self.results.crossed != public.of_crossed(self.results.crossed):
            return True
        listeners = self._stored().listeners
        if any(one.withheld for one in public.of_listeners(listeners) or ()) and (
            own.of_listeners(listeners) != public.of_listeners(listeners)
        ):
            return True
        return self.sizes != public.of_sizes(*self._stored().versions_of_sizes)

    @cached_property
    def files_are_more_than_public(self) -> bool:
        return self.is_more_than_public or self.rows.open != self._rows_of(AnonymousUser()).open

    # The figures

    @cached_property
    def _checksum(self) -> str:
        return checksum(self.id)

    def _stored(self) -> Release:
        """Return the release with nothing withheld, which this object must never keep."""
        return shared(self.id, self._checksum)

    @cached_property
    def _figures(self) -> tuple[Results, Overall]:
        return _shown_figures(self.id, self._checksum, self._withheld)

    @property
    def results(self) -> Results:
        return self._figures[0]

    @property
    def overall(self) -> Overall:
        return self._figures[1]

    @cached_property
    def evidence(self) -> Evidence | None:
        return self._withheld.of_evidence(self._stored().evidence)

    @cached_property
    def has_verdicts(self) -> bool:
        return self._stored().evidence is not None

    @cached_property
    def atlas(self) -> VisibleAtlas:
        atlas = self._stored().atlas
        shown = self._withheld.of_atlas(atlas)
        return VisibleAtlas.of(atlas, shown, notices.of_atlas(self._withheld, atlas, shown))

    @cached_property
    def sizes(self) -> Sizes | None:
        return self._withheld.of_sizes(*self._stored().versions_of_sizes)

    @cached_property
    def sizes_notice(self) -> str:
        of_all, _ = self._stored().versions_of_sizes
        return notices.of_sizes(self._withheld, of_all, self.sizes)

    # The other releases

    @cached_property
    def withdrawn(self) -> list[str]:
        names = {slug: corpus.name for slug, corpus in self.atlas.corpora.items()}
        names |= {corpus.slug: corpus.name for corpus in self.pool.corpora}
        gone = Corpus.objects.filter(slug__in=names, withdrawn_at__isnull=False)
        return [names[corpus.slug] for corpus in gone]

    @cached_property
    def changes(self) -> Changes | None:
        if not self.shows_figures or not (stored := whole(self.id).changes):
            return None
        numbers = {row.release for row in stored.earlier_mappings}
        hidden = {
            release.number: StoredRelease(release, self._visitor)._withheld.emotions
            for release in Release.objects.filter(number__in=numbers).defer(*LARGE)
        }
        shown = [
            row
            for row in stored.earlier_mappings
            if row.emotion not in hidden[row.release] | self._withheld.emotions
        ]
        return stored.model_copy(update={"earlier_mappings": shown})

    @cached_property
    def milestones(self) -> list[Milestone]:
        releases = Release.objects.published().filter(published_at__lte=self.published_at)
        releases = releases.reverse().defer(*LARGE)
        return [
            Milestone(
                number=release.number,
                published_at=release.published_at,
                headlines=StoredRelease(release, self._visitor).headlines,
                same_factors=bool(release.same_factors),
            )
            for release in releases.annotate(same_factors=F("changes__same_factors"))
        ]

    @cached_property
    def earlier(self) -> VisibleRelease | None:
        number = Release.objects.values_list(PREVIOUS, flat=True).get(pk=self.id)
        if not number:
            return None
        return StoredRelease(Release.objects.defer(*LARGE).get(number=number), self._visitor)

    @cached_property
    def checks(self) -> list[VisibleRelease]:
        checks = Release.objects.checks().alias(beside=PREVIOUS).filter(beside=self.number or 0)
        if not is_reviewer(self._visitor):
            checks = checks.filter(is_public=True)
        return [StoredRelease(check, self._visitor) for check in checks.defer(*LARGE)[:MOST_CHECKS]]

    # Guarded access

    def _rows_of(self, visitor: Visitor) -> Rows:
        drafts = self._drafts_open_to(visitor)
        are_rounded = bool(self._closed.exposed)
        return StoredRows(self.id, self.pool, visitor, drafts, are_rounded=are_rounded)

    @cached_property
    def rows(self) -> Rows:
        self.require_figures()
        return self._rows_of(self._visitor)

    @cached_property
    def typical(self) -> dict[str, list[float]]:
        self.require_figures()
        shown = (self.emotions[0], *self.mapped_emotions)
        fewest = self._closed.fewest if self._closed.restrictions else 1
        return file_cache.typical(file_name(self.id, "scores"), shown, fewest)

    def effects(self, model: str, groups: Mapping[str, str | None]) -> dict[str, np.ndarray]:
        self.require_figures()
        if model in self._withheld.models or not all(map(self._may_draw, groups, groups.values())):
            raise PermissionDenied("These draws are withheld from you.")
        sample = ModelFit.objects.values_list("sample", flat=True).get(release=self.id, model=model)
        is_shown = np.isin(self.emotions[1:], self.mapped_emotions)
        effects = file_cache.effects(sample, *groups.items())
        return {level: draws[..., is_shown] for level, draws in effects.items()}

    def _may_draw(self, level: str, group: str | None) -> bool:
        if group is None:
            return True
        if is_person(level):
            return corpus_of(group) in self.rows.open
        return not self.hides_group(level, group)

    def summary(self, name: str) -> tuple[pd.DataFrame, int]:
        table, _ = super().summary(name)
        if not (self.notice or self.atlas.notice or self.sizes_notice):
            return table, 0
        return table, max(0, len(downloads.summaries(whole(self.id).results())[name]) - len(table))

    @cached_property
    def posterior_models(self) -> set[str]:
        self.require_figures()
        kept = ModelFit.objects.filter(release=self.id).exclude(posterior="")
        return set(kept.values_list("model", flat=True)) - self._withheld.models

    def posterior(self, model: str) -> Iterator[bytes]:
        if self.original(model) not in self.posterior_models:
            raise Http404
        fit = ModelFit.objects.get(release=self.id, model=self.original(model))
        return posterior.as_netcdf(fit, self, self._withheld)

    def score_files(self) -> Files:
        if not self.rows.open:
            raise PermissionDenied(notices.NO_OPEN_ROWS)
        versions = list(open_versions(self.id, self._visitor))
        return score_files.files(self, self._withheld.models, versions)

    def file(self) -> ReleaseFile:
        if not self.offers.file:
            raise Http404
        if self._visitor.is_authenticated:
            return StoredRelease(whole(self.id), AnonymousUser()).file()
        if not self.shows_figures:
            raise PermissionDenied(notices.NO_PUBLIC_FILE)
        return portable.packed(self, whole(self.id), self._withheld)
