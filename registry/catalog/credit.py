"""The licences and citations that go with exported data."""

from analysis.features import egemaps
from registry.catalog.models import Version


def reference(version: Version) -> str:
    """The owner's citation or, without one, what is known of the paper. Nothing is made up."""
    year = f" ({version.year})" if version.year else ""
    link = f"https://doi.org/{version.doi}" if version.doi else version.url
    return (
        version.citation
        or f"{version.paper_title or version.full_name or version.name}{year}. {link}".strip()
    )


def notice(versions: list[Version]) -> str:
    entries = [
        f"{version}{' (simulated data)' if version.corpus.simulated else ''}\n"
        f"Licence: {version.licence or 'unknown; ask the publisher'}\n"
        f"Cite: {reference(version)}"
        for version in versions
    ]
    return "\n\n".join([*entries, egemaps.LICENCE]) + "\n"
