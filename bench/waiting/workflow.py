"""A corpus from its upload to a release on an idle site, with the pages of each step."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from bench.site import Site, serving
from bench.waiting.figures import Figure, seconds_of
from bench.waiting.inputs import SLUG, Corpus, Inputs
from bench.waiting.pages import CORPUS
from bench.waiting.visiting import API, Visitor

CHUNK = 2**23
SPEAKERS = (8, 80)  # fewer would not give the 100 recordings that a release needs
FACTS = {
    "name": "Simulated",
    "languages": ["en"],
    "countries": ["GB"],
    "elicitation": "acted",
    "population": "healthy_adults",
    "utterance_type": "sentences",
    "licence": "CC0-1.0",
}
STEPS = "facts files annotations edits terms report referees".split()
FINDINGS = (
    "overview emotions emotions/anger pairs recognition listeners explorer models factors "
    "reliability generalisability pool audit checks diagnostics downloads"
).split()
PUBLISHED = {
    "baselines": f"{CORPUS}/benchmarks/",
    "baselines as JSON": f"{API}{CORPUS}/benchmarks/",
    "listeners as JSON": f"{API}{CORPUS}/listeners/",
    "ratings": f"{API}{CORPUS}/ratings/",
    "rated corpus": f"{CORPUS}/",
    "all benchmarks": "/benchmarks/",
    "jobs": "/jobs/",
    "home": "/",
    **{f"release: {page}": f"/releases/1/{page}/" for page in FINDINGS},
    **{f"release: {file}": f"/releases/1/{file}" for file in ("release.npz", "scores.zip")},
    "release as JSON": f"{API}/releases/1/",
}


def measure(inputs: Inputs) -> Iterator[Figure]:
    for speakers in SPEAKERS:
        corpus = Corpus(inputs.folder / f"workflow-{speakers}", speakers)
        with serving() as site:
            visitor = Visitor(site, corpus.size)
            yield from _submit(visitor, corpus)
            _wait_for_jobs(site)
            yield from visitor.time(PUBLISHED)


def _submit(visitor: Visitor, corpus: Corpus) -> Iterator[Figure]:
    """Upload the corpus with its ratings, have it checked, and approve it."""
    files = [Path(shutil.make_archive(str(corpus.new_path("clips")), "zip", corpus.audio))]
    files.append(corpus.ratings)
    draft = {"slug": SLUG, "kind": "audio", "facts": FACTS}
    draft |= {"audio_access": "open", "table_access": "open"}
    path = f"/submissions/{visitor.api('POST', '/submissions/', json=draft)['id']}"

    def upload() -> None:
        for file in files:
            content = file.read_bytes()
            announced = [{"path": file.name, "size": len(content)}]
            [begun] = visitor.api("POST", f"{path}/uploads/", json=announced)
            for at in range(0, len(content), CHUNK):
                chunk = content[at : at + CHUNK]
                visitor.api("PUT", f"{path}/uploads/{begun['id']}/{at}/", data=chunk)

    def act(action: str, until: str, **body: str) -> None:
        visitor.api("POST", f"{path}/{action}/", json=body)
        while (found := visitor.api("GET", f"{path}/"))["state"] != until:
            if found["state"] in {"draft", "failed"}:
                raise SystemExit(f"The submission has stopped: {found['events'][-1]}")
            time.sleep(0.2)

    yield visitor.figure("upload", API, seconds_of(upload))
    yield visitor.figure(
        "check, with no pause", API, seconds_of(lambda: act("submit", "submitted"))
    )
    yield from visitor.time(
        {"submission": f"{path}/", "submission as JSON": f"{API}{path}/", "review": "/review/"}
        | {f"submission: {step}": f"{path}/{step}/" for step in STEPS}
    )
    revision = visitor.api("GET", f"{path}/")["revision"]
    seconds = seconds_of(lambda: act("approve", "published", revision=revision))
    yield visitor.figure("approval to publication", API, seconds)


def _wait_for_jobs(site: Site) -> None:
    site.wait_for("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM jobs_job WHERE ended_at IS NULL)")
