import io
import json
import zipfile
from html import unescape

import pandas as pd
import pytest
import xarray
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from analysis.corpus.simulation import simulate_corpus
from analysis.models.results import Check, Limits
from analysis.models.sampling import fit as sampling
from analysis.models.sampling.runs import Budget
from registry.analyses.models import Release
from registry.analyses.services import load_distances, request_refit
from registry.catalog import grants
from registry.catalog.models import Corpus
from registry.intake import drafting
from registry.intake.owners import accounts
from registry.jobs.models import Job
from registry.pages.findings.views import PAGES
from registry.upkeep.tidying import prune_draws
from tests.support.analyses import analysed, ask, checked_table, signed_in, started
from tests.support.charts import checked_charts
from tests.support.corpora import feature_table, wav
from tests.support.pipeline import drafted, stored, work
from tests.support.released import EMOTIONS

pytestmark = pytest.mark.slow

FEATURES = ["F0semitoneFrom27.5Hz_sma3nz_amean", "loudness_sma3_amean"]
SPEAKERS = "speaker,age,Years on Stage,Diagnosis,Choir\n" + "".join(
    f'p{n},{20 + 3 * n},"{n},5",{"none" if n else "zqrare"},{choir}\n'
    for n, choir in enumerate(["Yes", "no", "yes", "No"] * 3)
)
DISTANCES = [("de", "it", 5.0), ("de", "pl", 4.0), ("it", "pl", 6.0), ("de", "fr", 1.0)]


@pytest.fixture
def owner(release):
    return User.objects.get(username="owner")


@pytest.fixture
def stranger(release):
    return User.objects.create_user("stranger", "stranger@example.org")


@pytest.fixture
def draft(stranger):
    """Twelve speakers, whose neutral takes are never strong."""
    table = feature_table(7, 216, EMOTIONS)
    number = table.index // 18
    table = table.assign(
        file="zqfile" + table.file,
        speaker=[f"p{n}" for n in number],
        sex=["female" if n % 2 else "male" for n in number],
        sentence=[f"zqsentence{n // 3 % 6}" for n in table.index],
        intensity=["high" if e != "neutral" and n % 2 else "low" for n, e in table.emotion.items()],
    )
    return checked_table(stranger, table, speakers=SPEAKERS)


def key(draft):
    return f"Draft-{draft.pk}"


def text(reply):
    return unescape(reply.content.decode())


def archive(client, analysis):
    return zipfile.ZipFile(io.BytesIO(client.get(analysis.results_url + "scores.zip").getvalue()))


def all_pages(client, analysis):
    replies = {page: client.get(f"{analysis.results_url}{page}/") for page in PAGES}
    assert {reply.status_code for reply in replies.values()} <= {200, 404}
    found = {page: reply for page, reply in replies.items() if reply.status_code == 200}
    for reply in found.values():
        assert all(analysis.token not in c["usermeta"]["stem"] for c in checked_charts(reply))
    return {page: text(reply) for page, reply in found.items()}


def test_a_draft_with_its_own_terms_gets_pages_and_files_that_repeat_it(draft, stranger, tmp_path):
    analysis = analysed(
        stranger,
        corpus=[key(draft), "alpha"],
        sex=["female", "male"],
        models=["base", "sentences"],
        formulas="Stage: emotion ~ rc1 * `years on stage` + choir + (1 + RC1 | speaker)",
        title=" <b>Mine</b>\nsystem('x') ",
    )
    client = signed_in(stranger)
    results = analysis.release.results()
    assert "years_on_stage unknown (108)" in results.pool.ineligible[0].obstacles[0]
    coding = results.summaries["stage"].coding
    assert (coding["years_on_stage"].mean, coding["choir"].reference) == (6.0, "no")
    assert results.summaries["sentences"].groups["sentence"] == 6
    pages = all_pages(client, analysis)
    assert set(PAGES) - set(pages) == {"changes", "listeners", "trees"}
    assert "<b>Mine" not in client.get(analysis.results_url).content.decode()
    assert "RC1:years_on_stage" in text(client.get(analysis.results_url + "models/?model=stage"))
    assert "zqfile" in pages["explorer"]

    files = archive(client, analysis)
    assert "\nsystem" not in files.read("check.R").decode()
    assert "iagnosis" not in files.read("table.csv").decode()
    files.extractall(tmp_path)
    spec = tmp_path / "specification.json"
    call_command(
        "analyse", tmp_path / "table.csv", spec=spec, json=True, stdout=(out := io.StringIO())
    )
    again = json.loads(out.getvalue())
    assert {n: m["waic"] for n, m in again["models"].items()} == pytest.approx(
        {name: fit.waic for name, fit in results.summaries.items()}
    )
    assert again["findings"] == results.evidence.model_dump(mode="json")["findings"]


def test_a_formula_with_another_outcome_gets_its_page_and_files_that_repeat_it(
    draft, stranger, tmp_path
):
    formulas = "high: pitch_hz ~ emotion * intensity + (1 | speaker)\nwho: sex ~ level + jitter"
    analysis = analysed(stranger, corpus=[key(draft)], models=[], formulas=formulas)
    client = signed_in(stranger)
    pages = all_pages(client, analysis)
    assert "Mean pitch_hz by emotion and intensity, in Hz" in pages["models"]
    assert "gives an emotion the same effect in every speaker" in pages["models"]
    assert "b[male,jitter]" in text(client.get(analysis.results_url + "models/?model=who"))
    contrasts = pd.read_csv(
        io.BytesIO(client.get(analysis.results_url + "contrasts.csv").getvalue())
    )
    assert ("anger:low", "anger:high") in set(zip(contrasts.value, contrasts.against, strict=True))

    archive(client, analysis).extractall(tmp_path)
    spec = tmp_path / "specification.json"
    call_command("analyse", tmp_path / "table.csv", spec=spec, out=tmp_path / "again.json")
    again = json.loads((tmp_path / "again.json").read_text())["models"]["high"]["contrasts"]
    assert [row["mean"] for row in again] == pytest.approx(list(contrasts["mean"]))


def test_the_overview_answers_a_term_first_and_a_guest_gets_none_that_sets_a_few_apart(
    draft, stranger
):
    analysis = analysed(stranger, corpus=[key(draft)], models=[], terms=["intensity", "diagnosis"])
    assert {f.levels for f in analysis.specification.formulas.values()} == {("speaker",)}
    owner = signed_in(stranger)
    page = text(owner.get(analysis.results_url))
    assert page.index("Does intensity change how the emotions sound?") < page.index("How much does")
    assert "Too few speakers or corpora differ in diagnosis" in page
    owner.post(analysis.get_absolute_url(), {"action": "share"})
    page = text(Client().get(analysis.results_url))
    assert "With intensity “high” in place of “low”, anger" in page
    assert "There is no answer for diagnosis here" in page
    assert "zqrare" not in page


def test_a_guest_gets_no_means_that_single_out_a_few_closed_speakers(draft, stranger):
    formulas = (
        "open: pitch ~ emotion + sex + (1 | speaker)\n"
        "crossed: pitch ~ sex * years_on_stage + diagnosis + (1 | speaker)\n"
        "cells: pitch ~ choir + factor(age)\n"
        "rare: diagnosis ~ pitch"
    )
    analysis = analysed(stranger, corpus=[key(draft)], models=[], formulas=formulas)
    signed_in(stranger).post(analysis.get_absolute_url(), {"action": "share"})
    guest = Client()
    for name in ("means", "contrasts", "parameters"):
        table = pd.read_csv(io.BytesIO(guest.get(f"{analysis.results_url}{name}.csv").getvalue()))
        assert set(table.model) == {"open"}
    page = text(guest.get(analysis.results_url + "models/?model=crossed"))
    assert "Its figures are withheld from you" in page
    assert "zqrare" not in page


@pytest.mark.parametrize(
    ("choices", "heading"),
    [
        ({"predictors": "features", "features": FEATURES}, "Two named features"),
        (
            {"predictors": "features", "features": FEATURES[:1], "models": ["big"]},
            "One named feature",
        ),
        ({"predictors": "1", "models": ["corpus"]}, "from: Release 1"),
        ({"predictors": "reference", "normalisation": "speaker"}, "The reference release"),
        ({"factors": 12, "pivot": "anger", "emotions": ["sadness"]}, "Twelve acoustic factors"),
        ({"models": [], "formulas": "emotion ~ RC1"}, "Three acoustic factors"),
    ],
)
def test_every_kind_of_predictor_has_its_pages(owner, choices, heading):
    analysis = analysed(owner, corpus=["alpha", "beta"], **choices)
    assert heading in all_pages(client := signed_in(owner), analysis)["factors"]
    assert (
        len(pd.read_csv(archive(client, analysis).open("scores.csv")))
        == analysis.release.pool.recordings
    )


def test_a_releases_factors_give_that_releases_scores(owner, release):
    analysis = analysed(owner, corpus=["beta"], predictors="1")
    own, whole = (
        r.score_table().set_index(["corpus", "position"]) for r in (analysis.release, release)
    )
    pd.testing.assert_frame_equal(own.filter(like="RC"), whole.filter(like="RC").loc[own.index])


def test_only_rows_that_are_open_enter(stranger, owner, draft):
    assert list(ask(stranger).context["form"].offered) == [key(draft), "alpha"]
    assert key(draft) not in ask(owner).context["form"].offered
    assert "not one of the available" in text(ask(stranger, corpus=["alpha", "beta"], start=""))
    assert not stranger.analyses.exists()


def test_access_is_checked_when_it_runs_and_whenever_it_is_read(
    stranger, owner, mailoutbox, django_capture_on_commit_callbacks
):
    done = analysed(stranger, corpus=["alpha"])
    client = signed_in(stranger)
    waiting = started(stranger, corpus=["alpha"], title="second")
    Corpus.objects.filter(slug="alpha").update(table_access="never")
    with django_capture_on_commit_callbacks(execute=True):
        work("analysis")
    for path in ("", "models/", "parameters.csv", "base.nc", "scores.zip", "specification.json"):
        assert client.get(done.results_url + path).status_code == 403
    assert "no longer open to you" in text(client.get(done.get_absolute_url()))
    assert "ALPHA are no longer open" in text(client.get(waiting.get_absolute_url()))
    assert "ALPHA" in mailoutbox[-1].body
    assert not Job.objects.filter(error__contains="ALPHA").exists()


def test_it_is_private_until_shared_and_a_link_taken_back_stays_dead(stranger, admin):
    analysis = analysed(stranger, corpus=["alpha"])
    client = signed_in(stranger)
    link = analysis.results_url
    assert [c.get(link).status_code for c in (Client(), signed_in(admin))] == [404, 404]
    assert link not in text(signed_in(admin).get("/jobs/"))
    client.post(analysis.get_absolute_url(), {"action": "share"})
    assert "It is not a release" in text(Client().get(link))
    assert analysis.token not in Client().get(link + "parameters.csv")["Content-Disposition"]
    for action in ("unshare", "share"):
        client.post(analysis.get_absolute_url(), {"action": action})
    assert Client().get(link).status_code == 404


def test_a_link_does_not_pass_on_a_grant(stranger, owner):
    Corpus.objects.filter(slug="beta").update(table_access="request")
    beta = Corpus.objects.get(slug="beta")
    asked = grants.ask(beta, by=stranger, purpose="x", accepted=beta.agreement_digest)
    grants.decide(asked, by=owner, grant=True)
    analysis = analysed(stranger, corpus=["beta"])
    signed_in(stranger).post(analysis.get_absolute_url(), {"action": "share"})
    assert [c.get(analysis.results_url).status_code for c in (Client(), signed_in(owner))] == [
        403,
        200,
    ]


def test_a_guest_sees_no_row_of_a_draft_nor_a_term_that_sets_a_few_apart(stranger, draft):
    analysis = analysed(
        stranger, corpus=[key(draft)], terms=["diagnosis", "choir"], models=["sentences"]
    )
    signed_in(stranger).post(analysis.get_absolute_url(), {"action": "share"})
    guest = Client()
    link = analysis.results_url
    assert "zqrare" in text(signed_in(stranger).get(link + "models/?model=by-diagnosis"))
    seen = [*all_pages(guest, analysis).values()]
    seen += [text(guest.get(f"{link}models/?model=by-{term}")) for term in ("diagnosis", "choir")]
    seen += [guest.get(link + "parameters.csv").getvalue().decode()]
    assert [
        marker for marker in ("zqrare", "zqfile", "zqsentence") if marker in "".join(seen)
    ] == []
    assert "RC1:choiryes" in seen[-1]
    assert "The by-diagnosis model" in seen[0]
    assert [guest.get(link + name).status_code for name in ("scores.zip", "by-diagnosis.nc")] == [
        403,
        404,
    ]
    draws = xarray.open_dataset(
        io.BytesIO(guest.get(link + "sentences.nc").getvalue()), group="posterior"
    )
    assert ("sd_sentence" in draws, "sentence" in draws.coords, draws.speaker.size) == (
        True,
        False,
        0,
    )


def test_the_form_says_what_cannot_be_told_apart_and_starts_nothing(owner, stranger, draft):
    page = text(
        ask(
            owner,
            corpus=["alpha", "beta"],
            models=["culture"],
            sex=["female"],
            formulas="emotion ~ (1 | sex)",
        )
    )
    assert "Corpus and culture divide these recordings into the same groups" in page
    assert "<code>emotion ~ 1</code>" in page, "a level of one group is dropped"
    assert "it should take a minute or less" in page
    assert "neutral with “high”" in text(ask(stranger, corpus=[key(draft)], terms=["intensity"]))
    assert not Job.objects.filter(queue="analysis").exists()


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"formulas": "emotion ~ RC1 + mood"}, 'There is no column "mood"'),
        ({"formulas": "emotion ~ RC1 + file"}, 'There is no column "file"'),
        ({"formulas": "emotion ~ RC4"}, "the last is RC3"),
        ({"formulas": "emotion ~ s(RC1)"}, 'Formula 1: "s(…)" cannot be fitted'),
        ({"formulas": "big: emotion ~ RC1"}, "needs a name"),
        ({"terms": ["age"]}, "age unknown (108)"),
        ({"terms": ["elicitation"]}, "the same in every row"),
        ({"models": ["near-languages"]}, "no table of distances"),
        ({"models": []}, "Choose or write"),
        ({"features": FEATURES}, "For factors, tick none"),
        ({"formulas": "tempo ~ emotion"}, "tempo is measured in the audio"),
        ({"emotions": ["neutral"]}, "Tick one to 8"),
        ({"pivot": "fear", "predictors": "reference"}, "no fear recording"),
        ({"sex": ["female"]}, "at least 100 recordings"),
        ({"factors": 13}, "less than or equal to 12"),
    ],
)
def test_what_cannot_run_is_refused_beforehand(stranger, choices, cause):
    assert cause in text(ask(stranger, corpus=["alpha"], start="", **choices))
    assert not stranger.analyses.exists()


def test_the_quotas_are_named_and_a_second_click_starts_nothing(stranger, settings):
    for title in ("a", "a", "b"):
        started(stranger, corpus=["alpha"], title=title)
    assert "limit is 2 analyses waiting" in text(ask(stranger, corpus=["alpha"], start=""))
    settings.MAX_OPEN_ANALYSES = 5
    settings.MAX_KEPT_ANALYSES = 2
    assert "limit is 2 kept analyses" in text(ask(stranger, corpus=["alpha"], start=""))
    settings.MAX_ANALYSIS_RECORDINGS = 100
    assert "the limit is 100" in text(ask(stranger, corpus=["alpha"]))
    assert stranger.analyses.count() == 2


def test_an_audio_draft_is_extracted_and_fitted_in_a_queue_of_its_own(stranger):
    takes = list(simulate_corpus(1, sentences=1, emotions=("neutral", "anger")))
    files = {f"{n}.wav": wav(take.samples[:8000]) for n, take in enumerate(takes)}
    rows = (f"{n}.wav,{t.speaker},{t.sex},{t.emotion}\n" for n, t in enumerate(takes))
    draft = drafted(stranger, files | {"s.csv": "file,speaker,sex,emotion\n" + "".join(rows)})
    drafting.check(draft, by=stranger)
    work()
    before = Job.objects.latest("pk").pk
    analysis = analysed(stranger, corpus=[key(draft)], predictors="features", features=FEATURES)
    assert set(Job.objects.filter(pk__gt=before).values_list("queue", flat=True)) == {"analysis"}
    assert analysis.release.pool.recordings == len(takes)
    assert analysis.release.atlas.corpora[0].signal
    assert "factors" in all_pages(signed_in(stranger), analysis)
    assert (Release.objects.published().count(), Release.objects.checks().count()) == (1, 0)


@pytest.mark.parametrize("what", ["analysis", "draft", "account"])
def test_its_files_go_with_it_its_draft_or_its_owner(
    stranger, draft, what, django_capture_on_commit_callbacks
):
    done = analysed(stranger, corpus=[key(draft)])
    waiting = started(stranger, corpus=[key(draft)])
    prune_draws(1)
    assert [fit.model for fit in done.release.fits.exclude(posterior="")] == ["base"]
    folder = done.release.folder
    with django_capture_on_commit_callbacks(execute=True):
        if what == "analysis":
            for one in (done, waiting):
                signed_in(stranger).post(one.get_absolute_url(), {"action": "delete"})
        elif what == "draft":
            drafting.discard(draft, by=stranger)
        else:
            accounts.delete(stranger, {})
    assert (stored(folder), Release.objects.count()) == ([], 1)
    assert Job.objects.get(pk=waiting.job_id).state == "cancelled"


def test_a_release_has_the_proximity_model_once_it_has_distances(admin, release):
    load_distances("language", DISTANCES, "Simulated distances", by=admin)
    load_distances("country", [("DE", "PL", 1.0)], "Too few", by=admin)
    request_refit(by=admin)
    work("fit")
    specification = Release.objects.published().first().specification
    assert set(specification.formulas) - set(specification.paper_shaped) == {"near-languages"}
    assert specification.distances["languages"].pairs == DISTANCES[:3]
    page = text(Client().get("/releases/2/models/?model=near-languages"))
    assert "Simulated distances" in page
    assert "no global slope moves by more than" in page
    files = zipfile.ZipFile(io.BytesIO(Client().get("/releases/2/scores.zip").getvalue()))
    assert pd.read_csv(files.open("languages.csv"), index_col=0).at["de", "pl"] == pytest.approx(
        1 - 4 / 5.5
    )


def test_a_further_model_that_does_not_converge_costs_only_itself(stranger, settings, monkeypatch):
    real = sampling.fit

    def spoiled(design, seed, progress, rule, budget, scale):
        fitted = real(design, seed, progress, rule, Budget.of(10), scale)
        r_hat = 2 if len(design.terms) == 2 else 1
        check = Check(
            family="b", r_hat=r_hat, ess_bulk=9, ess_tail=9, limits=Limits(r_hat=1, ess_bulk=1)
        )
        return type(fitted)(**vars(fitted) | {"checks": [check], "divergences": 0})

    settings.FIT_DRAWS = None
    monkeypatch.setattr(sampling, "fit", spoiled)
    analysis = analysed(stranger, corpus=["alpha"], formulas="odd: emotion ~ RC1")
    assert list(analysis.release.specification.formulas) == ["base"]
    assert "The odd model did not converge" in all_pages(signed_in(stranger), analysis)["models"]
