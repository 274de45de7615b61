import pytest
from django.contrib.auth.models import User

from registry.benchmarks.models import Score
from tests.support.analyses import signed_in
from tests.support.corpora import feature_table, table_file
from tests.support.forms import decide_at_once
from tests.support.pipeline import published

pytestmark = pytest.mark.slow

TABLE = feature_table(rows=96)


@pytest.fixture
def corpus(owner, reviewer):
    files = {"t.csv": table_file(TABLE)}
    return published(owner, reviewer, files, kind="table", table_access="request")


def test_a_score_is_not_both_accepted_and_refused(corpus, owner, reviewer, mailoutbox):
    predictions = TABLE[["file"]].assign(prediction=TABLE.emotion).to_dict("records")
    author = signed_in(owner)
    author.post(
        "/api/v1/corpora/simulated/scores/", {"predictions": predictions}, "application/json"
    )
    page = Score.objects.get().get_absolute_url()
    description = {"method": "Oracle", "training_data": "None", "link": "https://example.org/"}
    author.post(page, {"action": "submit"} | description)
    mailoutbox.clear()

    second = User.objects.create_superuser("second")
    assert decide_at_once([reviewer, second], page, ["accept", "refuse"], "waiting") == 1
    standing = Score.objects.get().standing
    assert [mail.subject.split()[-1] for mail in mailoutbox] == [standing]

    assert f'name="seen" value="{standing}"' in signed_in(second).get(page).text
    reverse = "refuse" if standing == "accepted" else "accept"
    assert decide_at_once([second], page, [reverse], standing) == 0
    assert Score.objects.get().standing != standing
