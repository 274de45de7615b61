"""The file names of well-known corpora, as their publishers describe them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from analysis.errors import InputError
from analysis.reading import sources
from analysis.reading.options import NO_LAYOUT

RECOGNISED_SHARE = 0.8


@dataclass(frozen=True)
class Layout:
    title: str
    names: str  # a regular expression for the end of a path, whose groups are fields
    language: str
    country: str
    codes: dict[str, dict[str, str]] = field(default_factory=dict)
    sexes: dict[str, str] = field(default_factory=dict)

    advice = "Choose another layout or none, or give a pattern."

    def __str__(self) -> str:
        return f"layout of {self.title}"

    @property
    def facts(self) -> dict[str, Any]:
        return {
            "elicitation": "acted",
            "label_source": "intended",
            "population": "healthy_adults",
            "utterance_type": "sentences",
        }

    def read(self, path: str) -> dict[str, str] | None:
        found = re.search(
            rf"(?:^|/)(?:{self.names})\Z", sources.without_suffix(path), re.IGNORECASE
        )
        if not found:
            return None
        values = {name: value for name, value in found.groupdict().items() if value}
        values["speaker"] = values["speaker"].upper()
        for name, codes in self.codes.items():
            values[name] = codes.get(values[name].lower(), values[name])
        sex = self.sexes.get(values["speaker"], "")
        return values | {"sex": sex, "language": self.language, "country": self.country}


def _pairs(text: str) -> dict[str, str]:
    return {pair.split("=")[0]: pair.split("=")[1] for pair in text.split()}


LAYOUTS = {
    "ravdess": Layout(
        "RAVDESS",
        # The second number is 01 for speech; song is not taken.
        r"0[13]-01-(?P<emotion>0[1-8])-(?P<intensity>0[12])-(?P<sentence>0[12])"
        r"-0(?P<repetition>[12])-(?P<speaker>0[1-9]|1\d|2[0-4])",
        "en",
        "CA",
        {
            "emotion": _pairs(
                "01=neutral 02=calm 03=happy 04=sad 05=angry 06=fearful 07=disgust 08=surprised"
            ),
            "intensity": _pairs("01=normal 02=strong"),
        },
        {f"{actor:02}": "male" if actor % 2 else "female" for actor in range(1, 25)},
    ),
    "emodb": Layout(
        "EMO-DB",
        r"(?P<speaker>0[389]|1[0-6])(?P<sentence>[ab]\d\d)(?P<emotion>[WLEAFTN])(?P<repetition>[a-h])",
        "de",
        "DE",
        {
            "emotion": _pairs("w=anger l=boredom e=disgust a=fear f=happiness t=sadness n=neutral"),
            "repetition": {take: str(number) for number, take in enumerate("abcdefgh", 1)},
        },
        dict.fromkeys(["03", "10", "11", "12", "15"], "male")
        | dict.fromkeys(["08", "09", "13", "14", "16"], "female"),
    ),
    "nemo": Layout(
        "nEMO",  # its data.tsv gives sex, age and text
        r"(?P<speaker>(?:EB|IC|KD|KS|MK|MP|SM|TP|WR)0)"
        r"_(?P<emotion>anger|fear|happiness|neutral|sadness|surprised)_(?P<sentence>\d+)",
        "pl",
        "PL",
    ),
    "crema-d": Layout(
        "CREMA-D",  # its VideoDemographics.csv gives sex and age
        r"(?P<speaker>10\d\d)_(?P<sentence>[A-Z]{3})_(?P<emotion>ANG|DIS|FEA|HAP|NEU|SAD)"
        r"_(?P<intensity>LO|MD|HI|XX?)",
        "en",
        "US",
        {
            "emotion": _pairs("ang=anger dis=disgust fea=fear hap=happy neu=neutral sad=sad"),
            "intensity": _pairs("xx= x="),
        },
    ),
    "tess": Layout(
        "TESS",  # one word changes in a carrier sentence
        r"(?P<speaker>[OY]AF)_(?P<sentence>[a-z]+)"
        r"_(?P<emotion>angry|disgust|fear|happy|neutral|ps|sad)",
        "en",
        "CA",
        {"emotion": {"ps": "pleasant surprise"}},
        _pairs("OAF=female YAF=female"),
    ),
    "savee": Layout(
        "SAVEE",
        r"(?P<speaker>DC|JE|JK|KL)[/_](?P<emotion>[adfhn]|sa|su)(?P<sentence>\d\d)",
        "en",
        "GB",
        {
            "emotion": _pairs(
                "a=anger d=disgust f=fear h=happiness n=neutral sa=sadness su=surprise"
            )
        },
        dict.fromkeys(["DC", "JE", "JK", "KL"], "male"),
    ),
}


def choose_layout(name: str, paths: Sequence[str]) -> Layout | None:
    """The named layout or, with no name, the one that nearly all of the paths follow."""
    if name == NO_LAYOUT:
        return None
    if name:
        known = {key.replace("-", ""): layout for key, layout in LAYOUTS.items()}
        if not (layout := known.get(name.lower().replace("-", ""))):
            raise InputError(f'The layout "{name}" is not known. Use {", ".join(LAYOUTS)} or none.')
        return layout
    sample = paths[:: max(1, len(paths) // 500)]
    for layout in LAYOUTS.values():
        if sample and sum(bool(layout.read(path)) for path in sample) >= RECOGNISED_SHARE * len(
            sample
        ):
            return layout
    return None
