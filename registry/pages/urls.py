from django.urls import path

from registry.intake.models import Purpose
from registry.pages.views import catalog, files, jobs, releases, submissions, submitting

urlpatterns = [
    path("", releases.home, name="home"),
    path("corpora/", catalog.catalog, name="catalog"),
    path("corpora/<slug:slug>/", catalog.corpus, name="corpus"),
    path("corpora/<slug:slug>/manage/", catalog.manage, name="corpus-manage"),
    *(
        path(
            f"corpora/<slug:slug>/{purpose}/",
            submitting.propose,
            {"purpose": purpose},
            f"corpus-{purpose}",
        )
        for purpose in Purpose.values
    ),
    path("releases/latest/", releases.latest, name="latest-release"),
    path("releases/activity/", releases.activity, name="activity"),
    path("releases/<int:number>/", releases.release, name="release"),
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
]
