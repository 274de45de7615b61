"""What holds for all of a release's pages. The closed corpora have six speakers each."""

import io
import json
import re
import zipfile
from dataclasses import replace

import altair
import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied

from analysis.models.specification import Specification
from analysis.release import headlines
from analysis.release.disclosure.withholding import Withholding
from analysis.release.results import EVIDENCE
from registry.analyses import opening, refitting
from registry.analyses.guarded import deciding
from registry.analyses.services import request_refit
from registry.catalog.models import Corpus
from registry.intake.owners import owner_actions
from registry.jobs.services import cancel
from registry.pages.findings import views
from registry.pages.findings.views import PAGES
from tests.support.formulas import SLOPES
from tests.support.pages import words
from tests.support.pipeline import follow_with_copy, work
from tests.support.reachable import Secrets, context_of

CLOSED = ("beta", "gamma")
SOME, ALL = 7, 19  # the speakers that a figure needs, so that some or all are withheld


@pytest.fixture
def secrets(release, settings):
    settings.MIN_PUBLIC_SPEAKERS = SOME
    return Secrets(release, CLOSED)


def draws_on_offer(visible, release):
    """Ask for the draws of every group and speaker, and return those that are given."""
    scores = release.score_table()
    groups = {
        "corpus": set(scores.corpus),
        "culture": release.pool.cultures,
        "speaker": set(scores.corpus + "/" + scores.speaker),
    }
    given = {}
    for level, names in groups.items():
        for name in names:
            try:
                given[name] = visible.effects("big", {level: name})
            except PermissionDenied:
                continue
    return given


@pytest.mark.slow
@pytest.mark.parametrize("fewest", [SOME, ALL])
def test_nothing_withheld_can_be_reached_from_a_visible_release(release, secrets, settings, fewest):
    settings.MIN_PUBLIC_SPEAKERS = fewest
    follow_with_copy(release)
    visible = opening.current(AnonymousUser())
    draws = draws_on_offer(visible, release)
    assert secrets.found_in(visible, draws) == set()
    assert visible.earlier.number == 1
    assert {"alpha", "DE-de"} <= draws.keys() if fewest == SOME else not draws


@pytest.mark.slow
@pytest.mark.parametrize("fewest", [SOME, ALL])
def test_nothing_withheld_can_be_reached_from_any_pages_context(
    release, secrets, client, settings, fewest
):
    settings.MIN_PUBLIC_SPEAKERS = fewest
    follow_with_copy(release)
    pages = [*views.PAGES, "emotions/anger"]
    addresses = [f"/releases/2/{page}/" for page in pages]
    addresses += ["/", "/corpora/beta/", "/releases/2/explorer/?corpus=beta&recording=beta/0"]
    for address in addresses:
        response = client.get(address)
        assert response.status_code == 200
        assert secrets.found_in(context_of(response)) == set(), address


def test_the_walk_finds_the_figures_where_they_are_shown(release, secrets, admin):
    visible = opening.current(admin)
    figures = {"slopes", "profiles", "distances", "spreads", "sizes", "moments", "loadings"}
    found = secrets.found_in(visible, draws_on_offer(visible, release))
    assert found == figures | {"scores", "draws"}
    # Not even a reviewer's release holds single recordings' values or the speakers' recalls.
    assert secrets.found_in(release.results()) == figures | {"extremes", "Tally"}


def test_the_walk_finds_a_rule_that_fails(secrets, client, monkeypatch):
    monkeypatch.setattr(Withholding, "_hides_row", lambda *_: False)
    context = context_of(client.get("/releases/1/pool/"))
    assert secrets.found_in(context) == {"slopes", "distances", "spreads"}


def test_the_walk_finds_a_page_that_keeps_a_way_back(release, secrets, client, monkeypatch):
    name = release.scores.name
    kept = {"stored": lambda: release, "name": name}
    monkeypatch.setitem(PAGES, "audit", replace(PAGES["audit"], context=lambda *_: kept))
    assert secrets.found_in(context_of(client.get("/releases/1/audit/"))) == {"Release", "files"}


def test_a_closed_recordings_name_is_refused_to_whoever_knows_its_position(release):
    scores = release.score_table()
    rows = opening.current(AnonymousUser()).rows
    assert rows.look_up(scores[scores.corpus == "alpha"][:1], "file")[0].endswith(".wav")
    with pytest.raises(PermissionDenied):
        rows.look_up(scores[scores.corpus == "beta"], "file")


def test_a_visitor_with_no_more_access_than_the_public_has_it_worked_out_once(
    secrets, client, django_user_model, monkeypatch
):
    decided = []
    decide = deciding.withholding

    def counted(*arguments, **options):
        decided.append(arguments)
        return decide(*arguments, **options)

    monkeypatch.setattr(deciding, "withholding", counted)
    client.force_login(django_user_model.objects.create_user("stranger"))
    assert "are withheld" in client.get("/releases/1/pool/").text
    assert len(decided) == 1


@pytest.mark.slow
def test_every_page_stands_without_the_posterior_and_names_nothing_closed(release, client):
    release.fits.update(posterior="")
    charts = {}
    for page in PAGES:
        text = client.get(f"/releases/1/{page}/").text
        assert "<h1>" in text
        assert "secret" not in text
        for spec in map(json.loads, re.findall(r'application/json">(.*?)</script>', text)):
            charts[page, "layer" in spec and len(spec["layer"])] = spec
    assert len(charts) >= 10
    for spec in charts.values():
        altair.Root.validate(spec)
    assert "no longer kept" in words(client.get("/releases/1/downloads/"))
    assert client.get("/releases/1/big.nc").status_code == 404


@pytest.mark.slow
def test_a_release_is_read_by_its_own_specification_whatever_the_standard_one_becomes(
    release, client, admin, monkeypatch
):
    def script(number):
        archive = client.get(f"/releases/{number}/scores.zip").getvalue()
        return zipfile.ZipFile(io.BytesIO(archive)).read("check.R").decode()

    before = script(1)
    models = [{"name": "voices", "formula": f"emotion ~ {SLOPES} + ({SLOPES} | speaker)"}]
    monkeypatch.setattr(refitting, "specify", lambda: Specification(models=models, draws=20))
    newer = (*headlines.HEADLINES, headlines.Headline("new", "New", ".0f", "", lambda _: 7))
    for module in (
        "analysis.release.headlines",
        "registry.analyses.downloads",
        "registry.pages.findings.changes",
    ):
        monkeypatch.setattr(f"{module}.HEADLINES", newer)
    monkeypatch.setattr("registry.pages.findings.overview.PAPERS_WAY", newer)
    request_refit(by=admin)
    work("fit")
    for number in (1, 2):
        pages = {page: words(client.get(f"/releases/{number}/{page}/")) for page in PAGES}
        assert ("Newnot computed", "New7")[number - 1] in pages["overview"]
        assert client.get(f"/releases/{number}/headlines.csv").status_code == 200
    assert "Corpus by corpus" not in pages["reliability"]
    assert "Between speakers" in pages["generalisability"]
    assert "The voices model gives" in pages["explorer"]
    assert client.get("/api/v1/releases/2/").json()["heterogeneity"] is None
    assert (script(1), '"voices" = emotion' in script(2)) == (before, True)


def test_rough_fits_are_called_so_wherever_they_are_shown(release, client):
    assert "Its fits are rough" in words(client.get("/"))
    assert "Every model converged" not in words(client.get("/releases/1/diagnostics/"))
    assert "rough fits that have not converged" in words(client.get("/releases/1/"))


def test_everyone_is_told_when_a_cancelled_refit_leaves_the_release_behind(release, admin, client):
    cancel(request_refit(by=admin))
    assert "out of date" not in words(client.get("/"))
    owner_actions.withdraw(Corpus.objects.get(slug="beta"), by=admin, reason="Consent was revoked.")
    cancel(request_refit(by=admin))
    assert "Release 1 is out of date" in words(client.get("/"))


def test_the_sites_own_release_takes_the_references_place(release, client):
    assert "reference release, which comes" not in words(client.get("/"))
    assert "See this site’s own" in words(client.get("/releases/reference/"))


def test_a_change_to_the_stored_results_shows_at_once(release):
    def shown():
        return opening.current(AnonymousUser()).results

    assert shown() is shown()
    assert shown().evidence
    release.parts.filter(name=EVIDENCE).delete()
    assert shown().evidence is None
