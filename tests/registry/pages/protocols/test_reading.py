import io

import pandas as pd
import pytest
from django.contrib.auth.models import User

from analysis.base.errors import InputError
from analysis.corpus.protocols.files import standard_protocol
from analysis.models.levels import groups_at
from analysis.models.specification import Model, Specification
from analysis.models.tables import read_table
from analysis.release.gathering import gather
from registry.catalog.forms import read_facts
from registry.own_analyses.services import share
from tests.support.analyses import signed_in
from tests.support.corpora import ELIGIBLE, table_file
from tests.support.pipeline import published, work
from tests.support.protocols import recorded_table

IDENTITY = standard_protocol().identity
PAGE = f"/protocols/{IDENTITY}/"
UNSHARED = "0123456789abcdef"


def publish(owner, slug, country, language, table, access="open", sheets=None, **facts):
    reviewer, _ = User.objects.get_or_create(username="rex", is_staff=True)
    facts = {"protocol": IDENTITY, "laboratory": "Lab One", "name": slug.title()} | facts
    facts |= ELIGIBLE | {"name": slug.title(), "languages": [language], "countries": [country]}
    files = {"t.csv": table_file(table)} | (sheets or {})
    return published(
        owner, reviewer, files, slug, "table", facts=facts, table_access=access, simulated=True
    )


@pytest.fixture
def ada(db):
    """Return the owner of two open corpora of the standard protocol, one of them processed."""
    ada = User.objects.create_user("ada")
    speakers = "speaker,automatic_gain\np0,on\n" + "".join(f"p{n},off\n" for n in range(1, 6))
    sheets = {"speakers.csv": speakers}
    publish(ada, "berlin", "DE", "de", recorded_table(1, anger=12), sheets=sheets, own_devices=True)
    publish(ada, "turin", "IT", "it", recorded_table(2))
    return ada


def compare(person):
    """Press the button on the protocol's page, and return the finished analysis."""
    client = signed_in(person)
    choices = {"start": ""}
    for name, value in client.get(PAGE).context["comparison"].choices:
        choices.setdefault(name, []).append(value)
    reply = client.post("/analyses/new/", choices)
    assert reply.status_code == 302, reply.context["form"].forecast.obstacle
    work("analysis")
    analysis = person.analyses.get()
    assert analysis.release, analysis.error
    return analysis


def test_a_protocol_is_given_by_its_identity_its_address_or_as_standard():
    for typed in (IDENTITY.upper(), f"https://atlas.example.org{PAGE}", "Standard"):
        assert read_facts({"protocol": typed}) == {"protocol": IDENTITY}
    with pytest.raises(InputError, match="protocol: A protocol’s identity has 16 digits"):
        read_facts({"protocol": "our own"})


@pytest.mark.slow
def test_the_facts_reach_the_pages_the_filters_and_a_table_that_is_read_again(ada, client):
    other = {"protocol": UNSHARED, "laboratory": "Lab One; Lab Two"}
    publish(ada, "lodz", "PL", "pl", recorded_table(3), **other)

    def found(query):
        return [one["slug"] for one in client.get(f"/api/v1/corpora/?{query}").json()["results"]]

    assert found(f"protocol={IDENTITY}") == ["berlin", "turin"]
    assert found("laboratory=Lab Two") == ["lodz"]
    assert found("own_devices=yes") == ["berlin"]
    page = client.get("/corpora/berlin/").text
    assert f'href="{PAGE}">Prosody Atlas standard protocol' in page
    assert "In 12 of its 72 recordings, the browser kept automatic gain on." in page
    assert "used their own device" in page
    assert "Turin" in client.get(PAGE).text
    assert "Lodz" in client.get(f"/protocols/{UNSHARED}/").text

    combined = client.get("/api/v1/combined.csv?corpus=berlin&corpus=turin&corpus=lodz").getvalue()
    collection = read_table(pd.read_csv(io.BytesIO(combined)))
    assert collection.rows["flags"].value_counts()["automatic_gain"] == 12
    model = Model(name="m", formula="pitch ~ emotion + (1 | sentence) + (1 | laboratory)")
    pool = gather(Specification(models=[model], emotions=("anger",)), collection)
    assert pool.description.on_own_devices == ["berlin"]
    assert groups_at("sentence", pool.rows).nunique() == 4  # two for each protocol
    assert groups_at("laboratory", pool.rows).nunique() == 1


@pytest.mark.slow
def test_one_button_compares_the_open_corpora_and_names_the_closed_one(ada):
    publish(ada, "lodz", "PL", "pl", recorded_table(3), access="never")
    ben = User.objects.create_user("ben")
    assert "The comparison leaves out Lodz" in signed_in(ben).get(PAGE).text
    analysis = compare(ben)
    page = signed_in(ben).get(analysis.results_url).text
    assert "These cultures voice anger" in page
    assert "semitones higher in German (Germany) than in Italian (Italy)" in page
    assert "the laboratory is not the cause" in page
    assert "In Berlin, each speaker used their own device" in page
    assert "Polish" not in page
    table = pd.read_csv(
        io.BytesIO(signed_in(ben).get(analysis.results_url + "crossed.csv").getvalue())
    )
    [size] = table.query("emotion == 'anger' and measure == 'pitch'")["mean"]
    assert size == pytest.approx(12, abs=2.5)
    atlas = signed_in(ben).get(analysis.results_url).context["release"].results.atlas
    speakers = {p.measure: p.speakers for p in atlas.profiles if p.corpus == "berlin"}
    assert (speakers["pitch"], speakers["level"]) == (6, 5)


@pytest.mark.slow
def test_a_guest_gets_no_comparison_that_would_set_a_few_closed_speakers_apart(ada, client):
    publish(ada, "lodz", "PL", "pl", recorded_table(3), access="never", laboratory="Lab Two")
    analysis = compare(ada)
    share(analysis, is_shared=True)
    assert (
        "laboratory and culture cannot be told apart"
        in signed_in(ada).get(analysis.results_url).text
    )
    page = client.get(analysis.results_url).text
    assert "cultures that share a protocol is withheld" in page
    assert "than in Italian" not in page
    assert b"pitch" not in client.get(analysis.results_url + "crossed.csv").getvalue()
