"""Join the annotations to what decoding found, and flag the recordings that need it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from analysis import clips
from analysis.clips import Clip
from analysis.features import egemaps
from registry.intake.reading import sources
from registry.intake.reading.annotations import AUDIO, TABLE, Annotations
from registry.intake.reading.problems import Problems

SAME_TAKE_MILLISECONDS = 2  # distinct takes of three real corpora lie 9 or more apart
UNCOMPRESSED = {".wav", ".wave", ".w64", ".flac", ".aif", ".aiff", ".sph", ".nist"}
FLAGS = {
    "too_short": ("Recordings that are too short", "It lasts under 60 ms"),
    "silent": ("Silent recordings", "It is silent"),
    "unvoiced": ("Recordings without voice", "It has no voiced sound"),
    "no_features": ("Rows without features", "Some or all of its features are missing"),
}


def assemble(annotations: Annotations, decoded: Mapping[str, list[Clip]]) -> pd.DataFrame:
    """The recordings that will be kept, with `flags` and, for audio, `copy` and other measures."""
    rows, problems = annotations.rows, annotations.problems
    marks: dict[str, pd.Series] = {}
    if annotations.kind == AUDIO:
        rows = _join_clips(rows, decoded, problems)
        marks["too_short"] = rows.duration < clips.SHORTEST_SECONDS
        marks["silent"] = (rows.peak < clips.SILENT_PEAK) & ~marks["too_short"]
    several = rows.duplicated("key", keep=False)
    numbers = (rows.groupby("key").cumcount() + 1).astype("str")
    rows = rows.assign(file=rows.file.mask(several, rows.file + "#" + numbers))
    if annotations.kind == TABLE and len(annotations.features):
        features = annotations.features.reindex(rows.checksum).set_axis(rows.index)
        marks["no_features"] = features.isna().any(axis=1)
        marks["unvoiced"] = egemaps.is_unvoiced(features)
    usable = ~pd.DataFrame(marks, rows.index).any(axis=1)
    for flag, marked in marks.items():
        kind, cause = FLAGS[flag]
        for file in rows.file[marked]:
            problems.warn(kind, file, f"{cause}, so it is left out of the models.")
    marks["duplicate"] = _duplicates(rows[usable], problems).reindex(rows.index, fill_value=False)
    if annotations.kind == AUDIO:
        marks["clipped"] = rows.clipped_share > clips.CLIPPED_SHARE
        for file, share in rows[marks["clipped"]][["file", "clipped_share"]].to_numpy():
            problems.warn(
                "Clipped recordings", file, f"{share:.1%} of its samples are at full scale."
            )
    flags = [" ".join(np.array(list(marks))[row]) for row in pd.DataFrame(marks).to_numpy(bool)]
    return rows.assign(flags=pd.Series(flags, rows.index, dtype="str"))


def _join_clips(
    rows: pd.DataFrame, decoded: Mapping[str, list[Clip]], problems: Problems
) -> pd.DataFrame:
    found = [vars(clip) | {"key": key} for key in rows.key.unique() for clip in decoded[key]]
    measured = pd.DataFrame(found, columns=[*vars(Clip()), "key"]).astype(
        {"key": "str", "span": int}
    )
    rows = rows.assign(span=rows.groupby("key").cumcount()).rename(columns={"start": "given_start"})
    joined = rows.drop(columns=["duration", "checksum"]).merge(measured, on=["key", "span"])
    for file, error in joined[joined.error != ""][["file", "error"]].to_numpy():
        problems.warn("Files that cannot be read", file, f"{error} It is left out.")
    kept = joined[joined.error == ""].reset_index(drop=True)
    kinds = {"checksum": "str", "duration": float, "peak": float, "clipped_share": float}
    return kept.assign(start=kept.given_start).astype(kinds)


def _duplicates(rows: pd.DataFrame, problems: Problems) -> pd.Series:
    """All copies but the best; or all of them, where their annotations disagree."""
    rows = rows.dropna(subset="checksum")
    lossy = ~rows.file.map(lambda file: sources.suffix(file.split("#")[0]) in UNCOMPRESSED).astype(
        bool
    )
    rows = rows.iloc[np.argsort(lossy.to_numpy(), kind="stable")]
    take = rows.checksum.copy()
    if "rhythm" in rows:
        same_take: dict[str, str] = {}
        for _, own in rows.drop_duplicates("checksum").groupby(
            ["speaker", "emotion"], dropna=False
        ):
            same_take |= _same_takes(own)
        take = take.map(lambda checksum: same_take.get(checksum, checksum))
    marked = pd.Series(False, rows.index)
    for _, copies in rows[take.duplicated(keep=False)].groupby(take, sort=False):
        first, agree = copies.iloc[0], len(copies.drop_duplicates(["speaker", "emotion"])) == 1
        marked[copies.index[int(agree) :]] = True
        outcome = (
            "It counts once in the models."
            if agree
            else "Their speakers or emotions differ, so all are left out of the models."
        )
        for file, checksum in copies[["file", "checksum"]].to_numpy()[1:]:
            likeness = "identical to" if checksum == first.checksum else "the same take as"
            problems.warn("Duplicates", file, f"It is {likeness} {first.file}. {outcome}")
    return marked


def _same_takes(rows: pd.DataFrame) -> dict[str, str]:
    """From the checksum of a take in another encoding to that of its first row."""
    rhythms, checksums = np.array(rows.rhythm.tolist()), rows.checksum.tolist()
    reach = SAME_TAKE_MILLISECONDS * clips.SLICES
    _, near = KDTree(rhythms).query(rhythms, k=5, p=1, distance_upper_bound=reach)
    firsts: dict[str, str] = {}
    for own, first in enumerate(near.min(axis=1)):
        if first < own:
            firsts[checksums[own]] = firsts.get(checksums[first], checksums[first])
    return firsts
