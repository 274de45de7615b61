"""The one definition of a clipped clip, which the check, the audit and the report share.

A clip is judged as it was recorded. Removing a DC offset moves its cut-off peaks away from full
scale, so such a copy carries the share that was found before, as a comment in its FLAC file.
"""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile

from analysis.audio.decoding import SAMPLE_RATE

CLIPPED_SHARE = 0.001  # a clip with more of its samples at full scale counts as clipped
COMMENT = "Share of samples at full scale before the DC offset was removed: "


def share_at_full_scale(samples: np.ndarray) -> float:
    """Return the share of the samples, which run from −1 to 1, that reach either end."""
    return float((np.abs(samples) > 0.999).mean())


def is_clipped(shares: pd.Series) -> pd.Series:
    """Return whether each clip is clipped, at the precision in which tables keep the shares."""
    return shares.astype(np.float32) > np.float32(CLIPPED_SHARE)


def write_copy(copy: Path, samples: np.ndarray, share_before: float | None) -> None:
    """Write 16-bit samples as FLAC, with the share as recorded if they no longer show it."""
    content = io.BytesIO()  # given a path, soundfile would wait until the disk has the bytes
    with soundfile.SoundFile(content, "w", SAMPLE_RATE, 1, format="FLAC") as file:
        if share_before is not None:
            file.comment = f"{COMMENT}{share_before!r}"
        file.write(samples)
    copy.write_bytes(content.getvalue())


def noted_share(copy: bytes) -> float | None:
    """Return the share that `write_copy` noted in a FLAC copy, if it noted one."""
    with soundfile.SoundFile(io.BytesIO(copy)) as file:
        comment = file.comment
    return float(comment.removeprefix(COMMENT)) if comment.startswith(COMMENT) else None
