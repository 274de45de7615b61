"""The ways in which recordings are grouped. Nothing else knows a level by its name."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import pandas as pd

from analysis.vocabulary import country_name, language_name

GLOBAL, EVERYONE = "global", "all"  # the level above the others, and its one group


@dataclass(frozen=True)
class Grouping:
    plural: str
    columns: tuple[str, ...]
    separator: str = ""
    is_person: bool = False  # its groups are many, small and private

    def of(self, rows: pd.DataFrame) -> pd.Series:
        first, *others = (rows[column] for column in self.columns)
        return first.str.cat(others, self.separator) if others else first


class Culture(NamedTuple):
    country: str
    language: str

    @classmethod
    def named(cls, group: str) -> Self:
        return cls(*group.split(GROUPINGS["culture"].separator, 1))

    @property
    def label(self) -> str:
        return f"{language_name(self.language)} ({country_name(self.country)})"


GROUPINGS = {
    "corpus": Grouping("corpora", ("corpus",)),
    "country": Grouping("countries", ("country",)),
    "language": Grouping("languages", ("language",)),
    "culture": Grouping("cultures", Culture._fields, "-"),
    "sex": Grouping("sexes", ("sex",)),
    # A speaker's code is unique within its corpus only.
    "speaker": Grouping("speakers", ("corpus", "speaker"), "/", is_person=True),
}


def groupings(rows: pd.DataFrame) -> pd.DataFrame:
    """Each row's group at every level."""
    groups = {level: grouping.of(rows) for level, grouping in GROUPINGS.items()}
    return pd.DataFrame(groups | {GLOBAL: EVERYONE})


def with_several_emotions(rows: pd.DataFrame) -> pd.DataFrame:
    """Only the rows of such speakers show a mapping."""
    return rows[rows.emotion.groupby(GROUPINGS["speaker"].of(rows)).transform("nunique") > 1]


def is_person(level: str) -> bool:
    return level != GLOBAL and GROUPINGS[level].is_person


def corpus_of(speaker: str) -> str:
    return speaker.partition(GROUPINGS["speaker"].separator)[0]
