"""How emotions sound. All corpora are simulated."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage

from analysis.corpus.simulation import Take, simulate_corpus
from analysis.findings.emotions.estimating import estimate
from analysis.findings.emotions.measured import measured
from analysis.release.gathering import gather
from registry import demo
from registry.analyses import pool, refitting
from registry.analyses.models import Release
from registry.analyses.services import request_refit
from registry.catalog.models import Corpus
from registry.jobs.models import Job
from tests.support.corpora import ELIGIBLE
from tests.support.pages import words
from tests.support.pipeline import published, work

pytestmark = pytest.mark.slow

CORPORA = ["ALPHA", "BETA", "GAMMA"]


def test_an_emotions_page_has_the_apis_profiles_and_the_home_page_leads_with_them(release, client):
    answer = client.get("/api/v1/releases/1/").json()
    profiles = answer["profiles"]
    components = answer["components"]
    place = ("anger", "pitch")
    assert len(profiles) == 3 * 2 * 5
    response = client.get("/emotions/anger/", follow=True)
    means = [p["mean"] for p in profiles if (p["emotion"], p["measure"]) == place]
    rows = response.context["panels"][0]["rows"]
    assert [(row["label"], row["mean"]) for row in rows] == [*zip(CORPORA, means, strict=True)]
    [component] = [one for one in components if (one["emotion"], one["measure"]) == place]
    drawn = response.context["panels"][0]["chart"]["data"]["values"]
    assert [row["low"] for row in drawn[-2:]] == [
        component[n]["low"] for n in ("shift", "new_speaker")
    ]
    assert "are simulated" in words(response)
    home = words(client.get("/"))
    sentence = "The change varies by about"
    assert home.index(sentence) < home.index("Do speakers differ?")
    assert "No change in the voice can be shown" in words(client.get("/releases/1/emotions/fear/"))
    assert client.get("/releases/1/emotions/calm/").status_code == 404


def test_a_few_closed_speakers_are_in_no_profile_split_or_pooled_figure(release, client, settings):
    def corpora(name):
        reply = client.get(f"/releases/1/{name}.csv")
        return set(pd.read_csv(io.BytesIO(reply.getvalue())).corpus), reply["Atlas-Rows-Withheld"]

    assert corpora("group_profiles") == ({"alpha"}, "40")  # each sex has three speakers
    assert corpora("profiles") == ({"alpha", "beta", "gamma"}, "0")
    settings.MIN_PUBLIC_SPEAKERS = 7
    answer = client.get("/api/v1/releases/1/").json()
    assert {row["corpus"] for row in answer["profiles"]} == {"alpha"}
    assert [corpus["slug"] for corpus in answer["audits"]] == ["alpha"]
    assert not any(test["by_corpus"] for test in answer["recognition"])
    assert answer["recall_by_corpus"] == answer["own_baseline"]["recall_by_corpus"] == []
    [fit] = [fit for fit in answer["controls"] if fit["quantities"]]
    assert {row["corpus"] for row in fit["quantities"]["corpus_mappings"]} == {"alpha"}
    page = client.get("/releases/1/emotions/anger/")
    assert [row["label"] for row in page.context["panels"][0]["rows"]] == ["ALPHA"]
    assert "The averages over corpora are withheld from you" in words(page)
    assert (answer["components"], answer["emotion_pairs"]) == (None, None)
    assert client.get("/releases/1/components.csv").status_code == 404


def test_the_public_gets_sizes_that_a_withheld_corpus_has_no_part_in(
    release, client, admin, settings
):
    """The release is made while BETA and GAMMA are withheld. Its public sizes are ALPHA's alone."""
    settings.MIN_PUBLIC_SPEAKERS = 7
    request_refit(by=admin)
    work("fit")
    public = client.get("/api/v1/releases/2/").json()["components"]
    collection = pool.collection_of([Corpus.objects.get(slug="alpha").version])
    specification = refitting.specify()
    table, corpora = measured(
        specification, collection, gather(specification, collection).description
    )
    alone = estimate(specification, table, corpora)
    assert public == [one.model_dump() for one in alone.components]
    assert ("The averages over corpora leave out the figures that are withheld") in words(
        client.get("/")
    )
    client.force_login(admin)
    assert client.get("/api/v1/releases/2/").json()["components"][0]["sd_corpus"]


def test_a_normalised_corpus_outside_the_models_is_audited_marked_and_heard(release, client, admin):
    takes = [
        Take(**vars(take) | {"samples": 0.9 * take.samples / np.abs(take.samples).max()})
        for take in simulate_corpus(1, 6, 3, ("neutral", "anger"))
    ]
    facts = ELIGIBLE | {"name": "Young", "population": "children", "elicitation": "natural"}
    owner = User.objects.get(username="owner")
    files = {"all.zip": demo.pack(takes)}
    young = published(owner, admin, files, "young", facts=facts, simulated=True)
    default_storage.delete(young.version.data.recordings.last().audio.name)
    work("fit")
    assert Release.objects.published().count() == 2, Job.objects.exclude(error="").last().error
    answer = client.get("/api/v1/releases/2/").json()
    assert [note["kind"] for note in answer["audits"][-1]["audit"]] == ["peak_normalised"]
    own = {row["measure"]: row for row in answer["profiles"] if row["corpus"] == "young"}
    assert "tempo" in own
    assert ("level" in own, own["pitch"]["low"] > 0) == (False, True)

    page = words(client.get("/releases/2/emotions/anger/"))
    assert "† Young is not in the models that predict the emotion" in page
    assert "Young is left out. 100% of its clips peak within 1 dB" in page
    assert "The corpora are acted and natural" in page
    assert "1 more that we hold is not in the models" in words(client.get("/"))
    corpus = client.get("/corpora/young/")
    assert "For that reason, no figures are given for the sound level" in words(corpus)

    pair = "/corpora/young/pairs/anger/"
    for audio, table in (("never", "open"), ("open", "never"), ("open", "open")):
        Corpus.objects.filter(slug="young").update(audio_access=audio, table_access=table)
        is_open = audio == table
        assert (pair in client.get("/releases/2/emotions/anger/").text) == is_open
        assert client.get(pair).status_code == (200 if is_open else 403)
    titles = client.get("/corpora/young/").context["charts"]["acoustics"]
    assert (len(titles), any("Level" in title for title in titles)) == (4, False)
    heard = client.get(pair)
    neutral, angry = heard.context["takes"]
    assert (neutral.emotion, angry.emotion) == ("neutral", "anger")
    assert (neutral.speaker, neutral.sentence) == (angry.speaker, angry.sentence)
    assert {point["emotion"] for point in heard.context["chart"]["data"]["values"]} == {
        "neutral",
        "anger",
    }
    for source in re.findall(r'<audio.*? src="(.*?)"', heard.text):
        assert client.get(source).getvalue().startswith(b"fLaC")
