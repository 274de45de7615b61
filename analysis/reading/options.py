"""How a submitter wants their files to be read."""

from dataclasses import dataclass, field

SPEAKER_FIELDS = ("speaker", "sex", "age", "language", "country", "split")
RECORDING_FIELDS = (*SPEAKER_FIELDS, "emotion", "intensity", "sentence", "repetition", "transcript")
EXTRACTOR_FIELDS = ("feature_set", "sample_rate", "extractor")
RATING_FIELDS = ("valence_scale", "arousal_scale", "dominance_scale", "experts")
CONSTANTS = (*RECORDING_FIELDS, *EXTRACTOR_FIELDS, *RATING_FIELDS)
NO_LAYOUT = "none"


@dataclass(frozen=True)
class Reading:
    layout: str = ""  # empty: recognise one
    pattern: str = ""
    columns: dict[str, str] = field(default_factory=dict)  # header → field, or "" for none
    maps: dict[str, dict[str, str]] = field(default_factory=dict)  # field → given → meant
    constants: dict[str, str] = field(default_factory=dict)  # of `CONSTANTS`
    skipped_sheets: list[str] = field(default_factory=list)
    cut_at_silence: bool = False
    accept_clipping: bool = False  # of nearly all recordings
