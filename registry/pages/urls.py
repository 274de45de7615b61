from django.contrib.sitemaps.views import sitemap
from django.urls import include, path, re_path

from registry.intake.models import Purpose
from registry.pages import feeds
from registry.pages.views import (
    access,
    accounts,
    catalog,
    combine,
    corpus,
    files,
    health,
    jobs,
    release_files,
    releases,
    submissions,
    submitting,
    tokens,
    trial,
)

of_a_release = [
    path("", releases.release, name="release"),
    re_path(f"^(?P<page>{'|'.join(releases.PAGES)})/$", releases.release, name="release-page"),
    path("explorer/trial/", trial.trial, name="release-trial"),
    path("hold-out/", jobs.hold_out, name="release-hold-out"),
    path("citation.bib", release_files.bibtex, name="release-citation"),
    path("scores.zip", release_files.scores, name="release-scores"),
    path("<slug:model>.nc", release_files.posterior, name="release-posterior"),
    path("<slug:name>.csv", release_files.summary, name="release-summary"),
]

urlpatterns = [
    path("", releases.home, name="home"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": feeds.Pages}}, "sitemap"),
    path("feed.xml", feeds.News(), name="feed"),
    path("health/", health.site, name="health"),
    path("health/work/", health.work, name="health-work"),
    path("token/", tokens.token, name="token"),
    path("delete-account/", accounts.delete, name="delete-account"),
    path("coverage/", catalog.coverage, name="coverage"),
    path("compare/", catalog.compare, name="compare"),
    path("combine/", combine.combine, name="combine"),
    path("corpora.csv", catalog.catalog_csv, name="catalog-csv"),
    path("corpora/", catalog.catalog, name="catalog"),
    path("corpora/<slug:slug>/", corpus.corpus, name="corpus"),
    path("corpora/<slug:slug>/recordings/", corpus.recordings, name="corpus-recordings"),
    re_path(
        r"^corpora/(?P<slug>[-\w]+)/citation\.(?P<suffix>bib|ris)$",
        corpus.citation,
        name="citation",
    ),
    path("corpora/<slug:slug>/ask/", access.ask, name="corpus-ask"),
    path("corpora/<slug:slug>/requests/<int:pk>/", access.decide, name="corpus-decide"),
    path("corpora/<slug:slug>/manage/", access.manage, name="corpus-manage"),
    *(
        path(
            f"corpora/<slug:slug>/{purpose}/",
            submitting.propose,
            {"purpose": purpose},
            f"corpus-{purpose}",
        )
        for purpose in Purpose.values
    ),
    path("releases/latest/", releases.release, {"key": "latest"}, "latest-release"),
    path("releases/activity/", releases.activity, name="activity"),
    path("releases/distances/", jobs.distances, name="distances"),
    re_path(r"^releases/(?P<key>latest|[0-9]{1,9}|check-[0-9]{1,9})/", include(of_a_release)),
    path("", include("registry.pages.benchmarks.urls")),
    path("submit/", submitting.start, name="submit"),
    path("submit/similar/", submitting.similar, name="similar"),
    path("submit/recordings.csv", submitting.template_sheet, name="template-sheet"),
    path("submissions/", submissions.mine, name="submissions"),
    path("submissions/<int:pk>/", submissions.detail, name="submission"),
    path("submissions/<int:pk>/facts/", submitting.facts, name="submission-facts"),
    path("submissions/<int:pk>/files/", files.files, name="submission-files"),
    path(
        "submissions/<int:pk>/annotations/", submitting.annotations, name="submission-annotations"
    ),
    path("submissions/<int:pk>/preview/", submitting.pattern_preview, name="submission-preview"),
    path("submissions/<int:pk>/terms/", submitting.terms, name="submission-terms"),
    path("submissions/<int:pk>/act/", submissions.act, name="submission-act"),
    path("submissions/<int:pk>/progress/", submissions.progress, name="submission-progress"),
    path("submissions/<int:pk>/problems.csv", submissions.problems, name="submission-problems"),
    path(
        "submissions/<int:pk>/clips/<int:position>.flac", submissions.clip, name="submission-clip"
    ),
    path("review/", submissions.queue, name="review"),
    path("review/log/", submissions.audit_log, name="audit-log"),
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/refit/", jobs.refit, name="refit"),
    path("jobs/<int:pk>/cancel/", jobs.cancel, name="job-cancel"),
    path("jobs/<int:pk>/retry/", jobs.retry, name="job-retry"),
]
