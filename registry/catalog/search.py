"""Match words against a corpus's names, paper, languages, countries and emotions."""

import functools

from analysis.vocabulary import COUNTRY, EMOTION, LANGUAGE, country_name, fold, language_name
from registry.catalog.facets import Entry

LONGEST_CODE = 3  # "it" and "sad" are words before they are codes of languages


@functools.lru_cache(20_000)
def _words(text: str, name: str) -> str:
    return f" {fold(text)} {fold(name).replace(' ', '')}"


class Query:
    """Every word must begin one of the corpus's words, or name one of its values."""

    def __init__(self, text: str) -> None:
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
        texts = [
            entry["name"],
            entry["full_name"],
            entry["paper_title"],
            entry["doi"],
            *entry["aliases"],
        ]
        texts += [*map(language_name, entry["languages"]), *map(country_name, entry["countries"])]
        known = _words(" ".join(texts + entry["emotions"]), entry["name"])
        return all(
            f" {word}" in known or any(value in entry[fact] for fact, value in meanings.items())
            for word, meanings in self.meanings.items()
        )

    def names(self, entry: Entry) -> bool:
        """Whether it is this corpus's own name."""
        wanted = "".join(self.words)
        return any(
            fold(name).replace(" ", "") == wanted for name in (entry["name"], *entry["aliases"])
        )
