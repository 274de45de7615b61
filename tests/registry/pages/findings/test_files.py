import io
import re
import zipfile

import arviz
import numpy as np
import pandas as pd
import pytest
from django.core.files.storage import default_storage

from analysis.models.tables import read_scores
from analysis.release.file import Release as ReleaseFile
from registry.analyses.models import ModelFit
from registry.catalog import tables
from registry.catalog.models import Corpus
from registry.upkeep.tidying import prune_draws
from tests.support.downloads import content
from tests.support.pipeline import follow_with_copy

pytestmark = pytest.mark.slow


def close(slug):
    Corpus.objects.filter(slug=slug).update(table_access="never")


def packed(client, key="1"):
    return ReleaseFile.from_bytes(client.get(f"/releases/{key}/release.npz").getvalue())


def test_the_posterior_opens_in_arviz_with_only_the_speakers_that_are_open_today(
    release, client, admin, tmp_path
):
    def posterior():
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.nc"
        path.write_bytes(content(client, "big.nc"))
        return arviz.from_netcdf(path).posterior

    draws = posterior()
    assert {name.split("/")[0] for name in draws.speaker.to_numpy()} == {"alpha"}
    assert draws.r_speaker.shape[2:] == (6, 8, 2)
    assert draws.attrs["speakers_left_out"] == "BETA, GAMMA"
    mean = release.results().global_mapping("big")[0].mean
    assert float(draws.b.sel(emotion="anger", term="RC1").mean()) == pytest.approx(mean, abs=0.1)
    close("alpha")
    assert posterior().sizes["speaker"] == 0
    client.force_login(admin)
    assert posterior().sizes["speaker"] == release.pool.speakers


def test_the_score_table_holds_the_open_rows_and_says_what_it_lacks(release, client, tmp_path):
    archive = zipfile.ZipFile(io.BytesIO(content(client, "scores.zip")))
    archive.extractall(tmp_path)
    scores = read_scores(tmp_path / "scores.csv")
    assert (set(scores.corpus), len(scores)) == (
        {"alpha"},
        release.pool.corpora[0].recordings,
    )
    assert b"BETA and GAMMA are not open to you" in archive.read("README.txt")
    assert b'"null" = emotion ~ 0 + Intercept + (1 | corpus),' in archive.read("check.R")
    assert not any(b"secret" in archive.read(name) for name in archive.namelist())
    close("alpha")
    assert client.get("/releases/1/scores.zip").status_code == 403


def test_pandas_reads_the_name_of_every_model(release, client):
    table = pd.read_csv(io.BytesIO(client.get("/releases/1/comparison.csv").getvalue()))
    assert (table.model.isna().sum(), "null model" in set(table.model)) == (0, True)


def test_a_release_as_a_file_has_its_figures_and_no_row_or_speaker(release, client, admin):
    client.force_login(admin)
    own = packed(client)
    assert own.results.recognition == release.results().recognition != []
    assert own.results.evidence == release.evidence
    text = " ".join([own.contents.model_dump_json(), *own.samples])
    assert not re.search(r"secret|\.wav|/s\d+|\"hits\"", text)
    assert [credit.text for credit in own.contents.credits] == [
        "ALPHA: ALPHA.",
        "BETA: BETA.",
        "GAMMA: GAMMA.",
    ]
    assert "simulated" in own.contents.notice
    scores = release.score_table().query("corpus == 'alpha'").sort_values("position")
    features = tables.features(release.versions.get(corpus__slug="alpha").data)
    np.testing.assert_allclose(own.scores(features), scores.filter(like="RC"), atol=1e-4)


def test_the_file_lacks_what_rests_on_few_closed_speakers(release, client, admin, settings):
    whole = packed(client)
    settings.MIN_PUBLIC_SPEAKERS = 7
    public = packed(client)
    client.force_login(admin)
    assert packed(client).to_bytes() == public.to_bytes()
    assert "Do not pass them on" in client.get("/releases/1/downloads/").text
    hidden = {key for key, draws in public.samples.items() if np.isnan(draws).all()}
    assert {"corpus/corpus/beta", "big/culture/PL-pl"} <= hidden
    assert "corpus/corpus/alpha" not in hidden
    assert not any(np.isnan(draws).any() for draws in whole.samples.values())
    assert set(public.profiles.corpus) == {"alpha"} != set(whole.profiles.corpus)
    assert not any(test.by_corpus for test in public.results.recognition)
    assert public.results.evidence.recall_by_corpus == [] != whole.results.evidence.recall_by_corpus
    assert "withheld" in public.contents.notice
    coarse, exact = (one.results.factors.features.frame for one in (public, whole))
    assert 0.05 < ((coarse["mean"] - exact["mean"]) / exact.scale).abs().mean() < 0.25


def test_pruning_takes_only_the_draws_of_earlier_releases(release, client, monkeypatch):
    follow_with_copy(release).fits.update(posterior="newer.nc")
    monkeypatch.setattr(default_storage, "delete", (deleted := []).append)  # other tests need them
    expected = sorted(release.fits.values_list("posterior", flat=True))
    assert (prune_draws(keep=2), prune_draws(keep=1), sorted(deleted)) == (
        0,
        len(expected),
        expected,
    )
    assert set(ModelFit.objects.values_list("release__number", "posterior")) == {
        (1, ""),
        (2, "newer.nc"),
    }
