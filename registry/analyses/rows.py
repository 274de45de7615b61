"""A release's recordings and speakers, as far as a visitor may see them today."""

import functools

import pandas as pd

from analysis.mapping.levels import groupings
from registry.analyses.models import Release
from registry.catalog.access import Visitor, readable_versions
from registry.catalog.models import Recording

FEW = 900  # positions that one query may list


class Rows:
    def __init__(self, release: Release, visitor: Visitor) -> None:
        self.release = release
        readable = readable_versions(visitor, "table").filter(releases=release.pk or 0)
        self.versions = {v.corpus.slug: v for v in readable.select_related("corpus", "holding")}
        self.closed = [c.name for c in release.held_corpora if c.slug not in self.versions]

    @functools.cached_property
    def scores(self) -> pd.DataFrame:
        scores = self.release.score_table()
        return scores[scores.corpus.isin(self.versions)]

    @functools.cached_property
    def produced(self) -> pd.DataFrame:
        """Which groups have which emotions. A closed corpus's speakers are blank."""
        table = self.release.produced()
        return table.assign(speaker=table.speaker.where(table.corpus.isin(self.versions), ""))

    def speaker_codes(self) -> dict[str, str]:
        """By the speakers' names in the models."""
        firsts = self.scores.drop_duplicates(["corpus", "speaker"])
        return dict(
            zip(groupings(firsts).speaker, self._look_up(firsts, "speaker__code"), strict=True)
        )

    def with_files(self, scores: pd.DataFrame) -> pd.DataFrame:
        """Some of `scores`, with each recording's `file` and the `name` of its corpus."""
        names = {slug: version.name for slug, version in self.versions.items()}
        return scores.assign(file=self._look_up(scores, "file"), name=scores.corpus.map(names))

    def _look_up(self, scores: pd.DataFrame, field: str) -> list[str]:
        values: dict[int, str] = {}
        for slug, rows in scores.groupby("corpus"):
            found = Recording.objects.filter(holding=self.versions[slug].data)
            found = found.filter(position__in=rows.position.tolist()) if len(rows) < FEW else found
            values |= rows.position.map(dict(found.values_list("position", field))).to_dict()
        return [values[at] for at in scores.index]
