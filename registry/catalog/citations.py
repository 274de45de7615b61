"""A corpus in BibTeX, RIS and schema.org. Only known facts appear, and all of them as text."""

import re
from typing import Any

from analysis.vocabulary import country_name
from registry.catalog.models import Version

TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
TEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "@": r"\symbol{64}"}
TEX |= {character: f"\\{character}" for character in "&%$#_"}


def _line(value: object) -> str:
    return " ".join(str(value or "").split())


def title(version: Version) -> str:
    """The year and the DOI are usually the paper's, so its title goes with them."""
    return version.paper_title or version.full_name or version.name


def bibtex(version: Version) -> str:
    def text(value: object) -> str:
        return _line(value).translate(str.maketrans(TEX))

    def link(address: str) -> str:
        """These fields are read verbatim, so what could end them is percent-encoded."""
        return re.sub(r"[{}\\^\s]", lambda found: f"%{ord(found[0]):02X}", address)

    fields = {
        "title": f"{{{text(title(version))}}}",
        "year": text(version.year),
        "howpublished": text(f"Speech corpus {version.name}"),
        "doi": link(version.doi),
        "url": link(version.url),
        "note": text(version.citation),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{version.corpus.slug},\n{lines}}}\n"


def ris(version: Version) -> str:
    fields = {"TY": "DATA", "TI": title(version), "ST": version.name, "PY": version.year}
    fields |= {"DO": version.doi, "UR": version.url, "N1": version.citation}
    return (
        "".join(f"{tag}  - {_line(value)}\r\n" for tag, value in fields.items() if value)
        + "ER  - \r\n"
    )


def reference(version: Version) -> str:
    """The owner's citation or, without one, what is known of the paper."""
    year = f" ({version.year})" if version.year else ""
    link = f"https://doi.org/{version.doi}" if version.doi else version.url
    return version.citation or f"{title(version)}{year}. {link}".strip()


def dataset(version: Version, url: str) -> dict[str, Any]:
    """The properties of a schema.org Dataset."""
    simulated = "Simulated data. " if version.corpus.simulated else ""
    about = (
        f"{version.full_name or version.name} is a corpus of emotional speech, listed in "
        "Prosody Atlas."
    )
    properties = {
        "name": version.name,
        "alternateName": [*filter(None, [version.full_name]), *version.aliases],
        "description": simulated + (version.description or about),
        "url": url,
        "sameAs": version.url,
        "citation": reference(version),
        "license": version.licence,
        "datePublished": version.year and str(version.year),
        "inLanguage": version.languages,
        "spatialCoverage": list(map(country_name, version.countries)),
        "keywords": ["emotional speech", *version.emotions],
        "version": f"{version.number}.0.0",
    }
    return {name: value for name, value in properties.items() if value}
