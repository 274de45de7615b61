import pytest
from pydantic import TypeAdapter

from analysis.listeners.results import RatingsDetails
from registry.benchmarks.models import Run
from registry.jobs.services import cancel
from tests.support.corpora import table_file
from tests.support.pipeline import published, work
from tests.support.predictions import API, TABLE, add_audio

pytestmark = pytest.mark.slow


def test_a_closed_corpuss_figures_need_five_speakers(owner, reviewer, client, settings):
    def results():
        return client.get("/api/v1/corpora/closed/benchmarks/").json()

    reading = {"constants": {"valence_scale": "-2..2", "arousal_scale": "-2..2"}}
    add_audio(owner, reviewer, "closed", 0, ["catching-feels", "ratings"], reading=reading)
    assert (results()["results"], [own["details"] for own in results()["methods"]]) == (
        [],
        [{}] * 6,
    )
    assert client.get("/api/v1/benchmarks/transfer/").json()["results"][0]["result"] is None
    for page in ("/corpora/closed/", "/corpora/closed/benchmarks/", "/benchmarks/"):
        assert "fewer than 5 speakers are withheld" in client.get(page).text

    settings.MIN_PUBLIC_SPEAKERS = 4  # all together, but not each sex
    details = {own["method"]: own["details"] for own in results()["methods"]}
    assert {own["speakers"] for own in results()["results"]} == {4}
    assert {own["tested_on"] for own in details["catching-feels"]["forests"]} == {"all"}
    assert [own["speakers"] for own in details["ratings"]["plane"]["emotions"]] == [4] * 3
    assert client.get("/corpora/closed/benchmarks/").status_code == 200


class WithCodes(RatingsDetails):
    """The details as they would be with a new field that nobody has declared public."""

    codes: list[str] | None = None


@pytest.mark.parametrize("show_few_speakers", [False, True])
def test_a_new_detail_reaches_only_those_who_may_read_the_rows(
    owner, reviewer, stranger, client, monkeypatch, show_few_speakers
):
    def shown(url):
        return client.get(url).text

    table = TABLE.assign(**{f"valence_r{number}": TABLE.index % number for number in range(2, 7)})
    files = {"t.csv": table_file(table)}
    published(owner, reviewer, files, kind="table", show_few_speakers=show_few_speakers)
    for run in Run.objects.exclude(method="ratings"):
        cancel(run.job)
    work("benchmark")
    run = Run.objects.get(method="ratings")
    monkeypatch.setattr(Run._meta.get_field("details"), "adapter", TypeAdapter(WithCodes))
    run.details = WithCodes(**dict(run.details), codes=["secret"])
    run.save()

    urls = ["/api/v1/benchmarks/", f"{API}/benchmarks/"]
    for person, reads_rows in [(None, False), (stranger, False), (owner, True)]:
        if person:
            client.force_login(person)
        assert ["interval_alpha" in shown(url) for url in urls] == [True, True]
        assert ["secret" in shown(url) for url in urls] == [reads_rows] * 2
        [ratings, *_] = client.get("/corpora/simulated/benchmarks/").context["sections"]
        assert ratings.run.details.codes == (["secret"] if reads_rows else None)
