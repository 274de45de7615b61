"""The pages and the API of a published corpus, as far as they need no worker."""

import shutil
import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

from bench.site import running
from bench.waiting.figures import Figure, seconds_of
from bench.waiting.inputs import SLUG, Corpus, Inputs
from bench.waiting.visiting import API, Visitor

CORPUS = f"/corpora/{SLUG}"
EXPORTS = ("csv", "parquet", "audformat", "croissant", "huggingface")
STIMULI = f"corpus={SLUG}&emotions=anger&emotions=sadness&per_emotion=2"
PATHS = {
    "corpus": f"{CORPUS}/",
    "corpus as JSON": f"{API}{CORPUS}/",
    "recordings": f"{CORPUS}/recordings/",
    "recordings as JSON": f"{API}{CORPUS}/recordings/",
    "one clip": f"{API}{CORPUS}/recordings/0/audio/",
    "a pair of clips": f"{CORPUS}/pairs/anger/",
    **{f"export as {kind}": f"{API}{CORPUS}/export/{kind}/" for kind in EXPORTS},
    "package for a repository": f"{CORPUS}/versions/1/zenodo.zip",
    "splits": f"{API}{CORPUS}/splits/",
    "combine": f"/combine/?corpus={SLUG}",
    "combined table": f"{API}/combined.csv?corpus={SLUG}",
    "choose stimuli": f"/stimuli/?{STIMULI}",
    "download stimuli": f"/stimuli.zip?{STIMULI}",
    "form of an analysis": f"/analyses/new/?corpus={SLUG}",
}
SPEAKERS_PER_ENTRY = 2  # so that the larger corpus also has the longer leaderboard
RECORDING_SECONDS = 5  # the least that a visitor takes to record two clips


def measure(inputs: Inputs) -> Iterator[Figure]:
    for corpus in inputs.corpora:
        home = shutil.copytree(corpus.home, corpus.new_path("home"))
        with running(home, {"ATLAS_HOME": str(home)}, "--only-site") as site:
            visitor = Visitor(site, corpus.size)
            yield from visitor.time(PATHS)
            yield from _leaderboard(visitor, corpus)
            if corpus is inputs.small:
                yield _first_trial(visitor, corpus)


def _leaderboard(visitor: Visitor, corpus: Corpus) -> Iterator[Figure]:
    """Have predictions scored and accepted, and visit their leaderboard."""
    table = pd.read_csv(corpus.predictions)
    random = np.random.default_rng(0)
    about = {"method": "Simulated", "training_data": "None", "link": "https://example.org/"}
    seconds = []
    for _ in range(corpus.speakers // SPEAKERS_PER_ENTRY):
        said = table.prediction.mask(random.random(len(table)) < random.random(), "anger")
        rows = table[["file"]].assign(prediction=said).to_dict("records")
        began = time.perf_counter()
        score = visitor.api("POST", f"{CORPUS}/scores/", json={"predictions": rows})["id"]
        seconds.append(time.perf_counter() - began)
        visitor.api("POST", f"/scores/{score}/submit/", json=about)
        visitor.api("POST", f"/scores/{score}/decide/", json={"accept": True, "seen": "waiting"})
    yield visitor.figure("score predictions", API, float(np.median(seconds)))
    board = f"{CORPUS}/leaderboard/"
    yield visitor.figure("leaderboard, first visit", board, visitor.read(board))
    yield from visitor.time(
        {"leaderboard": board, "leaderboard as JSON": API + board, "score": f"/scores/{score}/"}
    )


def _first_trial(visitor: Visitor, corpus: Corpus) -> Figure:
    """Time the first two clips that a site measures, from the click to the page of the result."""
    first, second, *_ = ((corpus.audio / file).read_bytes() for file in corpus.labels.file)
    visitor.read("/releases/latest/voice/")
    time.sleep(RECORDING_SECONDS)
    clips = {"ordinary": first, "clip": second}
    seconds = seconds_of(lambda: visitor.post("/releases/latest/explorer/trial/", {}, files=clips))
    return Figure("try your own voice, first time", "page", "2 clips", seconds)
