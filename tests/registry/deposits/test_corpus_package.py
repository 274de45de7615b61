"""A corpus's package. Its speech is simulated."""

import io

import pandas as pd
import pytest
from datacite import schema45

from registry.catalog.models import Corpus, Version
from registry.core import storage
from registry.deposits import dois
from registry.intake.owners import owner_actions
from tests.support.analyses import signed_in
from tests.support.corpora import ELIGIBLE, SHEET, clips, four_clips
from tests.support.packages import datacite, package, unzipped, zenodo
from tests.support.pipeline import published

pytestmark = pytest.mark.slow

FIRST = "/corpora/simulated/versions/1/zenodo.zip"
OPEN = {"audio_access": "open", "table_access": "open"}
FACTS = ELIGIBLE | {
    "full_name": "A <b>simulated</b> corpus",
    "description": "Made for a test & <script>nothing</script> else.",
    "authors": ["Żak, Ewa", "The Voice Lab", "others"],
    "licence": "CC BY-NC 4.0",
    "doi": "10.1234/paper",
}
DESCRIPTION = {"README.txt", "datacite.json", "zenodo.json", "citations.bib"}
ROWS = {"LICENCE.txt", "simulated.csv", "ratings.csv"}


@pytest.fixture
def corpus(owner, reviewer):
    """An open corpus, with "secret" in the name of each file, speaker and rater."""
    names = [f"{letter}secret.wav" for letter in "abcd"]
    sheet = SHEET.replace(",0", ",secret").replace(".wav", "secret.wav")
    ratings = "file,rater,valence\n" + "".join(
        f"{name},secret-{rater},{rater + place}\n"
        for place, name in enumerate(names)
        for rater in (1, 2)
    )
    files = clips(*names) | {"sheet.csv": sheet, "ratings.csv": ratings}
    return published(owner, reviewer, files, facts=FACTS, **OPEN)


def test_an_open_corpus_comes_whole_with_valid_metadata(corpus, client):
    files = package(client, FIRST)
    assert set(files) == DESCRIPTION | ROWS | {"audio.zip"}
    audio = unzipped(files["audio.zip"])
    names = pd.read_csv(io.BytesIO(audio.pop("clips.csv"))).set_index("file")["clip"]
    assert list(names.index) == list(pd.read_csv(io.BytesIO(files["simulated.csv"])).file)
    held = corpus.version.data.recordings.all()
    assert audio == {names[one.file]: storage.read(one.audio.name) for one in held}
    assert len(pd.read_csv(io.BytesIO(files["ratings.csv"]))) == 8

    described = datacite(files)
    assert "<familyName>Żak</familyName>" in schema45.tostring(described)
    assert [one["name"] for one in described["creators"]] == ["Żak, Ewa", "The Voice Lab"]
    assert described["rightsList"][0]["rightsIdentifier"] == "CC-BY-NC-4.0"
    assert "non-commercial" in described["rightsList"][1]["rights"]
    assert "10.1234/paper" in [one["relatedIdentifier"] for one in described["relatedIdentifiers"]]
    assert (described["version"], described["sizes"]) == ("1", ["4 recordings", "2 speakers"])
    assert "doi" not in described  # the paper's DOI is not the data's
    assert (zenodo(files)["access_right"], zenodo(files)["license"]) == ("open", "cc-by-nc-4.0")
    assert "&amp; &lt;script&gt;" in zenodo(files)["description"]
    del described["creators"]
    assert not schema45.validate(described)


def test_what_is_closed_stays_out_whoever_downloads_it(corpus, owner, reviewer, client):
    people = (client, signed_in(owner), signed_in(reviewer))
    for audio, rows, expected in (
        ("request", "open", DESCRIPTION | ROWS),
        ("never", "open", DESCRIPTION | ROWS),
        ("open", "request", DESCRIPTION),
        ("never", "never", DESCRIPTION),
    ):
        owner_actions.set_access(corpus, by=owner, audio_access=audio, table_access=rows)
        first, *others = (package(person, FIRST) for person in people)
        assert set(first) == expected
        assert others == [first, first]
        assert (b"secret" in b"".join(first.values())) == (rows == "open")
    owner_actions.withdraw(corpus, by=owner, reason="Consent was revoked.")
    assert [person.get(FIRST).status_code for person in people] == [404] * 3


@pytest.mark.parametrize(("rows_were", "expected"), [("open", ROWS), ("never", set())])
def test_opening_a_later_version_does_not_open_the_data_that_it_replaced(
    corpus, owner, reviewer, client, rows_were, expected
):
    owner_actions.set_access(corpus, by=owner, audio_access="never", table_access=rows_were)
    dois.enter_for_version(corpus.version, "10.5072/zenodo.1", by=owner)
    published(owner, reviewer, four_clips(10), facts=FACTS, **OPEN)
    assert Corpus.objects.get().audio_access == "open"
    assert set(package(client, FIRST)) == DESCRIPTION | expected
    later = package(client, FIRST.replace("/1/", "/2/"))
    assert "audio.zip" in later
    earlier = {"relation": "isNewVersionOf", "identifier": "10.5072/zenodo.1"}
    assert earlier in zenodo(later)["related_identifiers"]


def test_without_a_known_licence_or_authors_nothing_is_made_up(corpus, owner, client):
    Version.objects.update(licence="custom", authors=[], synthetic=True)
    files = package(client, FIRST)
    assert zenodo(files)["access_right"] == "restricted"
    assert "license" not in zenodo(files)
    assert datacite(files)["creators"] == [{"name": "(:unav)"}]
    assert datacite(files)["rightsList"][0] == {"rights": "custom"}
    assert "its speech is synthetic" in zenodo(files)["description"]
    page = signed_in(owner).get("/corpora/simulated/versions/1/doi/").text
    assert "It names no authors" in page
    assert "restricts the files" in page


def test_a_listing_has_no_package(owner, reviewer, client):
    published(owner, reviewer, kind="listing")
    assert client.get(FIRST).status_code == 404
