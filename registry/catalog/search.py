"""Match words against a corpus's names, paper, authors, languages, countries and emotions."""

import functools
import re
from urllib.parse import unquote

from analysis.corpus.citations import OTHERS
from analysis.corpus.vocabulary import (
    COUNTRY,
    EMOTION,
    LANGUAGE,
    NEIGHBOURS,
    country_name,
    fold,
    language_name,
)
from registry.catalog.entries import Entry

LONGEST_CODE = 3  # "it" and "sad" are words before they are codes of languages


@functools.lru_cache(20_000)
def _words(text: str, name: str) -> str:
    return f" {fold(text)} {fold(name).replace(' ', '')}"


class Query:
    """A search. Each word must begin one of a corpus's words, or name one of its values."""

    def __init__(self, text: str) -> None:
        # A DOI is found alone, after "doi:" or in any link.
        found = re.search(r"10\.\d{4,9}/[^\s?&#]+", unquote(text))
        self.doi = found[0].rstrip("./").casefold() if found else ""
        self.words = fold(text).split()
        self.meanings = {
            word: {
                "emotions": EMOTION.read(word),
                "languages": len(word) > LONGEST_CODE and LANGUAGE.read(word),
                "countries": (len(word) > LONGEST_CODE or word in {"uk", "usa"})
                and COUNTRY.read(word),
            }
            for word in self.words
        }

    def matches(self, entry: Entry) -> bool:
        if self.doi:
            return self.doi in unquote(f"{entry['doi']} {entry['url']}").casefold()
        texts = [
            entry["name"],
            entry["full_name"],
            entry["paper_title"],
            entry["doi"],
            entry["venue"],
            *entry["aliases"],
            *(author for author in entry["authors"] if author != OTHERS),
        ]
        texts += [*map(language_name, entry["languages"]), *map(country_name, entry["countries"])]
        known = _words(" ".join(texts + entry["emotions"]), entry["name"])
        values = {
            "emotions": [*entry["emotions"], *(NEIGHBOURS[word] for word in self.found_by(entry))],
            "languages": entry["languages"],
            "countries": entry["countries"],
        }
        return all(
            f" {word}" in known or any(value in values[fact] for fact, value in meanings.items())
            for word, meanings in self.meanings.items()
        )

    def found_by(self, entry: Entry) -> list[str]:
        """Return its own words for searched emotions that it lacks, such as joy for happiness."""
        lacking = {meanings["emotions"] for meanings in self.meanings.values()} - {
            *entry["emotions"],
            None,
        }
        return [word for word in entry["emotions"] if lacking and NEIGHBOURS.get(word) in lacking]

    def names(self, entry: Entry) -> bool:
        """Return whether the search is for this corpus's name, or for one of its other names."""
        wanted = "".join(self.words)
        return any(
            fold(name).replace(" ", "") == wanted for name in (entry["name"], *entry["aliases"])
        )

    def rank(self, entry: Entry) -> tuple[bool, int]:
        """Return a key that sorts the best matches first.

        The corpus with exactly this name leads. The others follow by how many of the words they
        only mention, as in a paper's title, and do not have in a name, a language or a country.
        """
        texts = [entry["name"], *entry["aliases"]]
        texts += [*map(language_name, entry["languages"]), *map(country_name, entry["countries"])]
        own = _words(" ".join(texts), entry["name"])
        only_mentioned = sum(
            f" {word}" not in own
            and meanings["languages"] not in entry["languages"]
            and meanings["countries"] not in entry["countries"]
            for word, meanings in self.meanings.items()
        )
        return not self.names(entry), only_mentioned
