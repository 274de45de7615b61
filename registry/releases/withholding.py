"""Which of a release's figures would describe a few people whose data is closed to a visitor."""

import functools

from django.conf import settings

from analysis.emotions import PIVOT
from registry.catalog.access import Visitor, shown_in_full
from registry.releases import rows
from registry.releases.models import Release

LEVELS = ("global", "corpus", "sex", "country", "language", "culture")
ALL = "all"  # the global level's one group, and every emotion of a group

Cell = tuple[str, str, str]  # level, group and emotion


class Withheld:
    """As access stands today. Without a visitor nothing is, which is for the workers."""

    def __init__(self, release: Release, visitor: Visitor | None) -> None:
        self.release, self.visitor = release, visitor

    @functools.cached_property
    def _closed(self) -> frozenset[str]:
        if self.visitor is None:
            return frozenset()
        shown = shown_in_full(self.visitor).filter(releases=self.release)
        slugs = frozenset(corpus["slug"] for corpus in self.release.pool["corpora"])
        return slugs - set(shown.values_list("corpus__slug", flat=True))

    @functools.cached_property
    def cells(self) -> frozenset[Cell]:
        if not self._closed:
            return frozenset()
        return _thin(self.release.scores.name, self._closed, settings.MIN_PUBLIC_SPEAKERS)

    def hides(self, level: str, group: str, emotion: str = ALL) -> bool:
        return not self.cells.isdisjoint({(level, group, ALL), (level, group, emotion)})

    @functools.cached_property
    def emotions(self) -> set[str]:
        """Those of which even the global mapping would be a few people's."""
        return {e for e in self.release.pool["emotions"] if self.hides("global", ALL, e)} - {PIVOT}

    def touches(self, level: str, group: str) -> bool:
        """Whether any more of this group is withheld than of everyone."""
        shown = set(self.release.pool["emotions"]) - self.emotions
        return any(self.hides(level, group, emotion) for emotion in shown)

    @property
    def is_pool(self) -> bool:
        """Whether all the speakers together are too few. This reads no file."""
        pool = self.release.pool
        is_small = pool["speakers"] < settings.MIN_PUBLIC_SPEAKERS
        return is_small and all(c["slug"] in self._closed for c in pool["corpora"] if c["speakers"])

    @property
    def is_everything(self) -> bool:
        return self.emotions == set(self.release.pool["emotions"]) - {PIVOT}

    @property
    def notice(self) -> str:
        if not self.cells:
            return ""
        rule = f"fewer than {settings.MIN_PUBLIC_SPEAKERS} speakers, whose rows are not open to you"
        if self.is_everything:
            return f"This release’s figures are withheld, because they rest on {rule}."
        slugs = {group for level, group, _ in self.cells if level == "corpus"}
        names = ", ".join(c["name"] for c in self.release.pool["corpora"] if c["slug"] in slugs)
        concerned = names and f" That concerns {names}."
        return f"Figures are withheld, in the downloads too, where they rest on {rule}.{concerned}"


@functools.lru_cache(200)
def _thin(scores: str, closed: frozenset[str], fewest: int) -> frozenset[Cell]:
    produced = rows.produced(scores)
    produced = produced.assign(is_closed=produced.corpus.isin(closed))
    cells: set[Cell] = set()
    for table in (produced[produced.emotion != PIVOT], produced.assign(emotion=ALL)):
        for level in LEVELS:
            groups = table.groupby([level, "emotion"])
            is_thin = groups.is_closed.all() & (groups.speaker.nunique() < fewest)
            cells.update((level, group, emotion) for group, emotion in is_thin.index[is_thin])
    return frozenset(cells)
