import io
import re

import pandas as pd
import pytest

from analysis.base.errors import InputError
from prosody_atlas import load_audio
from registry.pages.parameters import HARMLESS, KNOWN
from tests.support.corpora import clips
from tests.support.pipeline import published

OPEN = {"audio_access": "open", "table_access": "open"}
READING = {"pattern": "{speaker}_{emotion}"}


@pytest.fixture
def corpora(owner, reviewer):
    """Both have a speaker 01."""
    names = [
        f"{code}_{emotion}.wav" for code in ("01", "02", "03") for emotion in ("sad", "neutral")
    ]
    files = clips(*names, "01_anger.wav", "01_fear.wav")
    for slug, own in {"one": names, "two": ["01_anger.wav", "01_fear.wav"]}.items():
        published(
            owner, reviewer, {name: files[name] for name in own}, slug, reading=READING, **OPEN
        )


def test_every_route_of_the_api_takes_exactly_the_parameters_of_its_schema(registry, client):
    paths = client.get("/api/v1/schema/?format=json").json()["paths"]
    readable = {path: methods["get"] for path, methods in paths.items() if "get" in methods}
    assert len(readable) > 20
    for path, operation in readable.items():
        address = re.sub(r"\{\w+\}", "1", re.sub(r"\{(suffix|kind)\}", "csv", path))
        reply = client.get(address, {"colour": "red"})
        assert reply.status_code == 400, path
        assert "'colour' is not known" in reply.json()["detail"]
        documented = {p["name"] for p in operation.get("parameters", []) if p["in"] == "query"}
        assert documented - set(HARMLESS) == set(KNOWN.get(reply.resolver_match.url_name, ())), path


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("/corpora.csv", "Use q, "),
        ("/releases/reference/profiles.csv", "takes no filter"),
        ("/releases/reference/scores.zip", "takes no filter"),
        ("/releases/reference/release.npz", "takes no filter"),
    ],
)
def test_a_download_refuses_a_filter_that_it_does_not_know(registry, client, address, advice):
    reply = client.get(address, {"speaker": "01"})
    assert reply.status_code == 400
    assert "'speaker' is not known" in reply.text
    assert advice in reply.text


def test_page_and_format_are_accepted(registry, client):
    for address in ("/corpora.csv", "/api/v1/corpora/", "/api/v1/releases/"):
        assert client.get(address, {"page": 1, "format": "json"}).status_code == 200


@pytest.mark.slow
def test_a_page_says_what_it_ignores_and_leaves_that_out_of_its_downloads(corpora, client):
    for address in ("/corpora/?", "/combine/?corpus=one.1&", "/corpora/one/recordings/?"):
        page = client.get(f"{address}emotion=sadness&emotoin=fear").text
        assert "emotoin&#x27; is not known" in page
        assert "emotion=sadness" in page
        assert "emotoin=" not in page
        assert "is not known" not in client.get(f"{address}emotion=sadness").text


@pytest.mark.slow
def test_the_form_of_an_analysis_says_what_it_ignores(corpora, owner, client):
    client.force_login(owner)
    assert "speaker&#x27; is not known" in client.get("/analyses/new/?corpus=one&speaker=01").text
    assert "is not known" not in client.get("/analyses/new/?corpus=one&sex=male").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "speakers"),
    [
        ("corpus=one&speaker=01", ["one/01"] * 2),
        ("corpus=one&corpus=two&speaker=02&speaker=two/01", ["one/02"] * 2 + ["two/01"] * 2),
        ("corpus=one&speaker=03&emotion=sad", ["one/03"]),
    ],
)
def test_the_combined_table_is_filtered_by_speaker(corpora, client, query, speakers):
    table = pd.read_csv(io.BytesIO(client.get(f"/api/v1/combined.csv?{query}").getvalue()))
    assert table.speaker.tolist() == speakers


@pytest.mark.slow
def test_a_speaker_who_is_unknown_or_ambiguous_is_refused(corpora, client):
    for route, fault in {
        "combined.csv?corpus=one&corpus=two&speaker=01": "Use one/01 or two/01.",
        "combined.csv?corpus=one&speaker=two/01": "None of these corpora has a speaker",
        "corpora/one/recordings/?speaker=1": "has no speaker",
        "corpora/one/export/csv/?speaker=1": "has no speaker",
    }.items():
        reply = client.get(f"/api/v1/{route}")
        assert reply.status_code == 400, route
        assert fault in reply.text


@pytest.mark.slow
def test_load_audio_is_filtered_by_speaker(corpora, live_server, tmp_path):
    rows = load_audio(live_server.url, ["one"], cache=tmp_path / "cache", speaker="02")
    assert rows.speaker.tolist() == ["one/02"] * 2
    assert len(list((tmp_path / "cache").rglob("*.flac"))) == 2
    with pytest.raises(InputError, match="has a speaker"):
        load_audio(live_server.url, ["one"], cache=tmp_path, speaker="09")


def test_load_audio_refuses_an_unknown_filter_before_it_asks_the_site():
    with pytest.raises(InputError, match=r'"speakers" is not known\. Use speaker, sex'):
        load_audio("no site", ["one"], speakers="01")
