"""Which field a column's header names."""

import re

from registry.catalog.vocabulary import fold

RATING_SCALES = ("valence", "arousal", "dominance")
SYNONYMS = {
    "file": "filename filenames files filepath fileid path wav wavfile wavname wavpath audio "
    "audiofile audiofilename audiopath soundfile clip clipname recording",
    "speaker": "speakerid speakercode speakername speakerno spk spkid spkr actor actorid talker "
    "participant participantid subject subjectid",
    "sex": "gender speakersex speakergender",
    "age": "speakerage",
    "language": "lang languagecode",
    "country": "countrycode",
    "emotion": "emotions label emotionlabel intendedemotion targetemotion emo",
    "intensity": "emotionintensity emotionalintensity",
    "sentence": "sentenceid sentencecode sentenceno textid",
    "repetition": "rep take",
    "transcript": "transcription text rawtext",
    "start": "starttime onset begin",
    "end": "endtime stop",
    "duration": "",
    "rater": "raterid annotator annotatorid listener listenerid judge",
    "role": "raterrole",
    "scale": "",
    "value": "rating",
    **dict.fromkeys(RATING_SCALES, ""),
}
FIELDS = tuple(SYNONYMS)
_FIELD_OF = {word: name for name, words in SYNONYMS.items() for word in (name, *words.split())}


def squeeze(header: str) -> str:
    """A header without case, separators, or a unit that is the default anyway."""
    return re.sub(r" (s|sec|secs|seconds|years)$", "", fold(header)).replace(" ", "")


def field_of(header: str) -> str:
    return _FIELD_OF.get(squeeze(header), "")


def match_columns(headers: list[str], chosen: dict[str, str]) -> list[str]:
    """Each header's field, or "". A choice beats the field's own name, which beats a synonym."""
    by_choice = {squeeze(header): name for header, name in chosen.items()}

    def claim(header: str) -> tuple[str, int]:
        if (key := squeeze(header)) in by_choice:
            return by_choice[key], 2
        return field_of(header), int(key in SYNONYMS)

    claims = [claim(header) for header in headers]
    strongest = dict(sorted(claims))
    return [name if strength == strongest[name] else "" for name, strength in claims]
