"""How much the readers take. Past a limit, the answer is a refusal that names it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """Each is a setting of the site, under its name in capitals."""

    max_submission_bytes: int = 50 * 10**9
    max_submission_files: int = 300_000
    max_sheet_bytes: int = 500 * 10**6
    max_name_characters: int = 1000
    max_recording_seconds: float = 600.0
    max_uncut_seconds: float = 4 * 3600.0
    decoder_seconds: float = 300.0
