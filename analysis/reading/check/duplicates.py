"""Find the recordings that repeat another: by their samples, their rhythm or their name."""

import re

import numpy as np
import pandas as pd
import scipy

from analysis.audio import clips
from analysis.reading import sources
from analysis.reading.problems import ProblemKind, Problems

SAME_TAKE_MILLISECONDS = 2  # distinct takes of three real corpora lie 9 or more apart
CODEC_PADDING = 0.2  # seconds
UNCOMPRESSED = {".wav", ".wave", ".w64", ".rf64", ".flac", ".aif", ".aiff", ".sph", ".nist"}
ANNOTATIONS = ["speaker", "emotion", "intensity", "sentence", "repetition", "start"]


def find(rows: pd.DataFrame, problems: Problems) -> pd.Series:
    """Report the duplicates, and return whether each row is to be flagged as one.

    The best copy of a recording stays unflagged, unless the copies' speakers or emotions disagree.
    """
    rows = rows.dropna(subset="checksum")
    paths = rows.file.map(lambda file: re.sub(r"#\d+$", "", file)).astype("str")
    rows = rows.assign(path=paths, format=paths.map(sources.suffix).astype("str"))
    rows = rows.iloc[np.argsort(~rows.format.isin(UNCOMPRESSED).to_numpy(), kind="stable")]
    marked = _in_another_format(rows, problems)
    rest = rows[~marked]
    take = rest.checksum.copy()
    if "rhythm" in rest:
        same_take: dict[str, str] = {}
        for _, alike in rest.drop_duplicates("checksum").groupby(ANNOTATIONS[:2], dropna=False):
            same_take |= _same_takes(alike)
        take = take.map(lambda checksum: same_take.get(checksum, checksum))
    for _, copies in rest[take.duplicated(keep=False)].groupby(take, sort=False):
        first = copies.iloc[0]
        agree = len(copies.drop_duplicates(ANNOTATIONS[:2])) == 1
        marked[copies.index[1:] if agree else copies.index] = True
        outcome = (
            "It counts once in the models."
            if agree
            else "Their speakers or emotions differ, so all are left out of the models."
        )
        for file, checksum in copies[["file", "checksum"]].to_numpy()[1:]:
            likeness = "identical to" if checksum == first.checksum else "the same take as"
            problems.warn(ProblemKind.DUPLICATE, file, f"It is {likeness} {first.file}. {outcome}")
    return marked


def find_within_groups(rows: pd.DataFrame, groups: pd.Series, problems: Problems) -> pd.Series:
    """Do as `find`, but only among the recordings of one group and emotion.

    Systems that edit one recording keep its rhythm, and one that ignores the emotion repeats its
    sound. A report that sets groups side by side must see all of these.
    """
    marked = pd.Series(False, rows.index)
    for _, own in rows.groupby([groups[rows.index], rows.emotion], dropna=False):
        marked.update(find(own, problems))
    return marked


def _in_another_format(rows: pd.DataFrame, problems: Problems) -> pd.Series:
    """Mark the files that repeat another's name and annotations in a different format.

    At a low bit rate, the sound alone would not show that they are copies.
    """
    marked = pd.Series(False, rows.index)
    if rows.format.nunique() < 2:
        return marked
    rows = rows.assign(
        stem=rows.path.map(sources.stem),
        part=rows.file.str.extract(r"(#\d+)$", expand=False),
        folder=rows.path.map(sources.folder),
    )
    name = ["stem", "part", *ANNOTATIONS]
    # Where one format has the name twice, its folders tell takes apart.
    repeats = rows.duplicated([*name, "format"])
    by_folder = repeats.groupby([rows[column] for column in name], dropna=False).transform("any")
    rows["folder"] = rows.folder.where(by_folder, "")
    rows = rows[rows.duplicated([*name, "folder"], keep=False)]
    for _, copies in rows.groupby([*name, "folder"], dropna=False, sort=False):
        first = copies.iloc[0]
        others = copies[1:]
        # A lossless file elsewhere may be another take, and its sound will tell.
        is_elsewhere = others.path.map(sources.folder) != sources.folder(first.path)
        others = others[~(is_elsewhere & others.format.isin(UNCOMPRESSED))]
        marked[others.index] = True
        for file, duration in others[["file", "duration"]].to_numpy():
            message = f"It is the same take as {first.file}, by its name. That one counts."
            problems.warn(ProblemKind.DUPLICATE, file, message)
            if abs(duration - first.duration) > CODEC_PADDING:
                message = (
                    f"It lasts {duration:.2f} s, and {first.file} {first.duration:.2f} s. "
                    "Check that the latter is the right one."
                )
                problems.warn(ProblemKind.FORMATS_DIFFER, file, message)
    return marked


def _same_takes(rows: pd.DataFrame) -> dict[str, str]:
    """Map the checksum of each re-encoded take to that of the take's first row."""
    if len(rows) == 1:
        return {}
    rhythms = np.array(rows.rhythm.tolist())
    checksums = rows.checksum.tolist()
    reach = SAME_TAKE_MILLISECONDS * clips.SLICES
    _, near = scipy.spatial.KDTree(rhythms).query(rhythms, k=5, p=1, distance_upper_bound=reach)
    firsts: dict[str, str] = {}
    for place, first in enumerate(near.min(axis=1)):
        if first < place:
            firsts[checksums[place]] = firsts.get(checksums[first], checksums[first])
    return firsts
