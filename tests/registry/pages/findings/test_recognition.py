import pytest

from registry.jobs.models import Job
from tests.support.pages import words
from tests.support.pipeline import work

pytestmark = pytest.mark.slow


def test_an_admin_can_have_another_models_held_out_uar_measured(release, client, admin):
    assert client.post("/releases/1/hold-out/", {"model": "null"}).status_code == 302
    assert not Job.objects.open().filter(queue="fit")
    client.force_login(admin)
    for _ in range(2):
        client.post("/releases/1/hold-out/", {"model": "null"})
    assert "The null model is being measured" in words(client.get("/releases/1/recognition/"))
    assert Job.objects.open().filter(queue="fit").count() == 1
    work("fit")
    answer = client.get("/api/v1/releases/1/").json()
    assert answer["held_out_uar"]["null"]["uar"] < 0.45
    leads = [test["over_svm"] for test in answer["recognition"] if test["classifier"] == "null"]
    assert [lead["high"] < 0 for lead in leads] == [True, True]
