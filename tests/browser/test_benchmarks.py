"""The baselines of a real worker, and their pages in a browser."""

import json
import os
import urllib.request

from playwright.sync_api import expect

from tests.support.browsing import serious_faults, shows
from tests.support.corpora import rated_corpus
from tests.support.processes import eventually


def test_a_niced_worker_runs_the_baselines_after_publication_and_the_pages_draw_them(
    site, new_page, tmp_path
):
    def states():
        with urllib.request.urlopen(f"{site.address}/api/v1/corpora/rated/benchmarks/") as reply:
            return [method["state"] for method in json.load(reply)["methods"]]

    (archive := tmp_path / "rated.zip").write_bytes(rated_corpus(speakers=3))
    scales = ["--set", "valence_scale=-2..2", "--set", "arousal_scale=-2..2"]
    given = [*scales, "--set", "show_few_speakers=yes"]
    site.atlas.run("import_corpus", archive, "--slug", "rated", *given, "--approve", "--no-refit")
    eventually(lambda: "running" not in states(), seconds=900)
    assert states() == ["done"] * 4 + ["skipped"] * 2
    ask = "print(Worker.objects.get(queue='benchmark', is_on_call=False).name)"
    worker = site.atlas.run("shell", "--verbosity", "0", "--command", ask).stdout
    process = int(worker.split(":")[1])
    assert os.getpriority(os.PRIO_PROCESS, process) == min(19, os.nice(0) + 17)
    assert os.getsid(process) == os.getsid(site.process.pid)  # or Linux would ignore that

    page = new_page(viewport={"width": 375, "height": 700})
    page.goto("/corpora/rated/")
    shows(page, "Agreement of raters")
    page.get_by_role("link", name="All results and the splits").click()
    shows(page, "1 (expert) and 2")
    expect(page.locator(".chart > svg")).to_have_count(7)
    for path in ("/corpora/rated/benchmarks/", "/benchmarks/"):
        page.goto(path)
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
