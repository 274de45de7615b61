"""Test whether cultures differ: between laboratories, and within a corpus that has several."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from analysis.base.wording import listed, spelled
from analysis.corpus.laboratories import laboratory_groups, laboratory_names, teams
from analysis.findings.verdicts.differences import Differences
from analysis.findings.verdicts.likeness import likeness, mean_directions
from analysis.findings.verdicts.results import (
    FEWEST_CULTURES,
    FEWEST_IN_A_GROUP,
    FEWEST_SPEAKERS,
    Finding,
    cannot_tell,
    judged,
)
from analysis.models.levels import Culture
from analysis.stats.intervals import Interval

MOST_NAMED = 6


def of_one_culture(groups: pd.DataFrame) -> pd.Series:
    """Return for each row whether its speaker can stand for its culture.

    Someone who was recorded in two languages cannot. Nor can the others of that corpus and
    language if they are the minority, as when a few speakers missed their second session.
    """
    people = groups.drop_duplicates(["speaker", "culture"])
    has_several = people.speaker.duplicated(keep=False)
    share = has_several.groupby([people.corpus, people.culture]).transform("mean")
    return ~groups.speaker.isin(people.speaker[has_several | (share >= 0.5)])


def count_laboratories(groups: pd.DataFrame, laboratories: Mapping[str, str]) -> pd.Series:
    """Return how many laboratories have recorded each culture."""
    found = laboratory_groups(groups.corpus.unique(), laboratories)
    return groups.corpus.map(found).groupby(groups.culture).nunique()


def in_corpora_of_several_cultures(groups: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of the cultures that can be compared with another of their corpus."""
    sizes = groups.groupby(["corpus", "culture"]).speaker.transform("nunique")
    large = groups[sizes >= FEWEST_IN_A_GROUP]
    return large[large.groupby("corpus").culture.transform("nunique") > 1]


def recorded_alike(
    corpora: pd.Series, laboratories: Mapping[str, str], protocols: Mapping[str, str]
) -> pd.Series:
    """Return each row's corpus, with one name for those that share protocol and laboratory."""
    found = teams(protocols, laboratories)
    return corpora.replace({slug: f"{protocols[slug]}/{team}" for slug, team in found.items()})


@dataclass(frozen=True)
class Cultures:
    """The two tests of culture, and that of language in speakers who have several."""

    differences: Differences
    laboratories: Mapping[str, str]  # by corpus, where known
    protocols: Mapping[str, str]  # likewise

    @cached_property
    def finding(self) -> Finding:
        """Return the verdict, which is yes if either test finds a difference."""
        tests = [test for test in (self._within_corpora(), self._between_laboratories()) if test]
        if not tests:
            tests = [cannot_tell("cultures_differ", _what_would_settle(self._counts))]
        tests.sort(key=lambda test: test.verdict != "yes")
        sentences = [*(test.sentence for test in tests), *self._on_language()]
        return tests[0].model_copy(update={"sentence": " ".join(sentences)})

    @cached_property
    def language_effect(self) -> Interval | None:
        """Test whether speakers of several languages change alike from one to the other."""
        groups = self.differences.groups
        rows = groups[groups.groupby("speaker").language.transform("nunique") > 1]
        vectors = self.differences.departures(rows.speaker + "/" + rows.language, rows.corpus)
        speakers = rows.speaker[vectors.index]
        paired = speakers[speakers.duplicated(keep=False)]
        if paired.nunique() < FEWEST_SPEAKERS:
            return None
        return likeness(vectors.loc[paired.index], rows.corpus + "/" + rows.language, rows.speaker)

    @property
    def of_one_laboratory(self) -> list[str]:
        """The cultures in which a second laboratory's corpus would help to settle the question."""
        return list(self._counts.index[self._counts == 1])

    def _within_corpora(self) -> Finding | None:
        """Test whether speakers of one culture depart alike, within their corpus and sex.

        One laboratory's corpora of one protocol count as a single corpus.
        """
        groups = self.differences.groups
        corpora = recorded_alike(groups.corpus, self.laboratories, self.protocols)
        members = self._members.assign(corpus=corpora)
        if in_corpora_of_several_cultures(members).empty:
            return None
        if corpora.nunique() < groups.corpus.nunique():
            place = "Among recordings that one laboratory made in the same way"
            vectors = self._of_members(self.differences.departures(groups.speaker, corpora))
        else:
            place = "Within a corpus that has several cultures"
            vectors = self._of_members(self.differences.within_corpus)
        people = in_corpora_of_several_cultures(members.loc[vectors.index])
        strata = people.corpus + "/" + people.sex
        if not (effect := likeness(vectors.loc[people.index], people.culture, strata)):
            return None
        return judged(
            "cultures_differ",
            effect,
            yes=f"{place}, speakers of one culture voice an emotion more alike than speakers of "
            "different cultures do.",
            no=f"{place}, the cultures do not clearly differ in how they voice an emotion.",
        )

    def _between_laboratories(self) -> Finding | None:
        """Test whether the laboratories of one culture depart alike, each as its speakers' mean.

        A laboratory with several cultures is a unit in each of them. That can hide a difference,
        but cannot make one.
        """
        if (self._counts > 1).sum() < FEWEST_CULTURES:
            return None
        people = self._members
        found = laboratory_groups(people.corpus.unique(), self.laboratories)
        cells = people.corpus.map(found) + "/" + people.culture
        means = mean_directions(self._of_members(self.differences.within_sex), cells)
        means = means[people.culture[means.index].duplicated(keep=False)]
        is_enough = people.culture[means.index].nunique() >= FEWEST_CULTURES
        if not (is_enough and (effect := likeness(means, people.culture, people["global"]))):
            return None
        compared = people.corpus[people.culture.isin(people.culture[means.index])].unique()
        caution = ""
        if unknown := sum(not laboratory_names(self.laboratories.get(c, "")) for c in compared):
            caution = (
                f" The laboratory is unknown for {spelled(unknown)} of these corpora, and each "
                "counts as a laboratory of its own."
            )
        return judged(
            "cultures_differ",
            effect,
            yes="Corpora that different laboratories recorded in one culture voice an emotion more "
            f"alike than corpora of different cultures do.{caution}",
            no="Corpora of different cultures do not clearly differ more than those that different "
            f"laboratories recorded in one culture.{caution}",
        )

    def _on_language(self) -> list[str]:
        if not self.language_effect:
            return []
        if self.language_effect.is_above(0):
            return [
                "Speakers who were recorded in several languages voice the emotions differently in "
                "each. That is an effect of language, and not of culture."
            ]
        return [
            "Speakers who were recorded in several languages show no clear effect of the language. "
            "They say nothing about culture, since theirs is the same in each language."
        ]

    @cached_property
    def _members(self) -> pd.DataFrame:
        """The groups of the rows whose speakers have several emotions and a single culture."""
        groups = self.differences.groups
        emotions = self.differences.scores.emotion.groupby(groups.speaker).transform("nunique")
        return groups[of_one_culture(groups) & (emotions > 1)]

    @cached_property
    def _counts(self) -> pd.Series:
        return count_laboratories(self._members, self.laboratories)

    def _of_members(self, vectors: pd.DataFrame) -> pd.DataFrame:
        return vectors[vectors.index.isin(self._members.index)]


def _what_would_settle(laboratories: pd.Series) -> str:
    """Say which corpora the tests of culture still need, given each culture's laboratories."""
    had = int((laboratories > 1).sum())
    if had >= FEWEST_CULTURES:
        return "Too few corpora have speakers who can be compared with others of their sex."
    lone = laboratories.index[laboratories == 1]
    seconds = min(FEWEST_CULTURES - had, len(lone))
    new = FEWEST_CULTURES - had - seconds
    names = [Culture.named(code).label for code in lone]
    if len(names) > MOST_NAMED:
        where = f"any {spelled(seconds)} of the tested cultures that have only one laboratory"
    elif seconds < len(names):
        where = f"{spelled(seconds)} of {listed(names)}"
    else:
        where = listed(names) if names else ""
    wanted = []
    if seconds:
        wanted.append(f"a second corpus in {where}")
    if new:
        further = "a further culture" if new == 1 else f"each of {spelled(new)} further cultures"
        wanted.append(f"two corpora in {further}")
    return (
        "What differs between cultures could just as well come from how each corpus was recorded. "
        "One corpus with speakers of several cultures could settle the question. So could new "
        f"corpora from other laboratories: {', and '.join(wanted)}."
    )
