"""How to cite a release."""

from django.conf import settings

from registry.analyses.models import Release

TITLE = "The mapping from speech prosody to emotion"


def _parts(release: Release) -> tuple[str, str, str]:
    name = str(release).lower().removeprefix("the ")
    title = f"{TITLE}, {name}{' (simulated data)' * release.has_simulated}"
    return title, f"{release.published_at:%Y}", settings.SITE_URL + release.get_absolute_url()


def reference(release: Release) -> str:
    title, year, address = _parts(release)
    return f"Prosody Atlas ({year}). {title}. {address}"


def bibtex(release: Release) -> str:
    title, year, address = _parts(release)
    fields = {"author": "{Prosody Atlas}", "title": title, "year": year, "url": address}
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@misc{{prosody-atlas-{release.key},\n{lines}}}\n"
