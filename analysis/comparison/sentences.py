"""The sentences that say what the report's figures show, and claim no more."""

from analysis.base.wording import counted, figure, listed, spelled
from analysis.comparison.likeness.results import Resemblance
from analysis.comparison.likeness.sentences import HOW_LABELS_ARE_JUDGED, of_speaker_swap
from analysis.comparison.results import CorpusReport, Examination, PlacedProfile, Recognised
from analysis.features.measures import MEASURES
from analysis.findings.emotions.results import ruled_out
from analysis.listeners import machine_sentences
from analysis.listeners import sentences as listening
from analysis.models.doubtful_labels import DOUBTFUL
from analysis.stats.intervals import estimated, span

SURE = 0.9  # the share of resamples in which a corpus must be the nearest
FAR = 1  # two corpora then differ by more than an emotion typically does from neutral
MOST_NAMED = 8  # groups in one sentence
VERDICTS = {  # by the verdict or, if that is unlike, by its cause
    "alike": "alike",
    "flat": "flat",
    "cannot_tell": "cannot tell",
    "swapped": "unlike: swapped",
    "exaggerated": "unlike: exaggerated",
    "other_direction": "unlike",
}
OF_GROUPS = {
    "alike": "sound as they do in other corpora",
    "flat": "are flat, with no difference between the labels",
    "exaggerated": "are exaggerated",
    "swapped": "sound swapped",
    "other_direction": "differ in other directions than usual",
    "cannot_tell": "cannot be judged",
}
TOGETHER = "The results below are for all groups together."
ITSELF = (
    "This corpus seems to be in the release already, so it is compared with the release’s other "
    "corpora."
)
LEARNED = (
    "If the release’s model was trained on this corpus, it recognises the emotions better here "
    "than it would in a new corpus."
)
NOT_QUALITY = "This is not a measure of quality or naturalness."


def verdict(found: Resemblance) -> str:
    return VERDICTS[found.cause or found.verdict].capitalize()


def of_groups(report: CorpusReport) -> str:
    """Say which groups got which verdict."""
    sentences = []
    for kind, finding in OF_GROUPS.items():
        groups = [
            group
            for group, found in report.groups.items()
            if kind == (found.likeness.cause or found.likeness.verdict)
        ]
        if groups:
            sentences.append(f"The emotions of {_named(groups)} {finding}.")
    uniform = [
        group
        for group, found in report.groups.items()
        if found.variety and found.variety.more_alike_than_people
    ]
    if uniform:
        sentences.append(f"The voices of {_named(uniform)} vary less than people do.")
    return " ".join(sentences)


def _named(groups: list[str]) -> str:
    if len(groups) > MOST_NAMED:
        return f"{len(groups)} groups"
    return listed([f"“{group}”" for group in groups])


def of_recordings(found: Examination) -> str:
    """Say which recordings were left out, if any."""
    reasons = [f"{reason} ({count:,})" for reason, count in found.left_out.items()]
    return f"These recordings were left out: {listed(reasons)}." if reasons else ""


def of_profiles(report: CorpusReport, pivot: str) -> str:
    """Say what the figure of the profiles shows."""
    against = {row.against for found in report.examinations.values() for row in found.profiles}
    own = f"the same speaker’s {pivot} voice"
    others = "the average of the same speaker’s other labels"
    if against == {None}:
        own = f"{others}, since there is no {pivot} to compare with"
    elif None in against:
        own = f"{own} or, in a group without {pivot}, from {others}"
    return f"How far each emotion lies from {own}, with 95% intervals."


def of_departure(row: PlacedProfile) -> str:
    """Describe one value that lies clearly outside what is expected."""
    assert row.expected
    measure = MEASURES[row.measure]
    layout = "+" + measure.layout
    return (
        f"In {row.emotion}, {measure.noun} changes by {figure(row.mean, layout)} {measure.unit}. "
        f"That is {row.place} the range in which a new corpus is expected to lie "
        f"({span(row.expected, layout)})."
    )


def of_ruled_out(found: Examination) -> str:
    """Name the measures that the audit rules out, if any."""
    names = ruled_out(found.audit)
    titles = [measure.title.lower() for name, measure in MEASURES.items() if name in names]
    if not titles:
        return ""
    return (
        f"Because of how the clips were recorded or processed, {listed(titles)} "
        f"{'is' if len(titles) == 1 else 'are'} not reported."
    )


def of_audit(found: Examination) -> str:
    """Say what the audit of the recordings examined, and which measures it rules out."""
    if not found.audited:
        return "There are too few recordings to audit."
    finding = of_ruled_out(found) or "All measures can be reported, including the sound level."
    if found.audited == "audio":
        return f"The clips were examined for normalising, clipping, noise and bandwidth. {finding}"
    finding = of_ruled_out(found) or "There is no sign of it."
    return f"Without the audio, the clips could be examined only for normalising. {finding}"


def has_swaps(report: CorpusReport) -> bool:
    return any(found.swaps or found.speaker_swaps for found in report.examinations.values())


def of_unknown_facts(found: Examination) -> str:
    """Name what the description of the corpus lacks, if anything."""
    beginnings = {
        "Speakers": "the speakers",
        "Mean age": "their ages",
        "Sentences": "the sentences",
        "Mean duration": "the durations",
        "Recordings sampled": "the original sample rate",
    }
    unknown = [
        name
        for beginning, name in beginnings.items()
        if not any(row.fact.startswith(beginning) for row in found.description)
    ]
    return f"The files and sheets do not give {listed(unknown, 'or')}." if unknown else ""


def of_recognition(found: Recognised) -> str:
    """Say whether a mapping recognises the corpus's emotions better than guessing."""
    how = "With the recordings as they are"
    if found.baseline != "plain":
        how = "After each speaker’s own average is subtracted"
    names_it = f"{how}, the release’s model names the right emotion"
    chance = f"guessing, which gives {found.chance:.0%}"
    if found.uar.low is None:
        return (
            f"{names_it} {found.uar.mean:.0%} of the time (its mean recall), compared with "
            f"{chance}. An interval needs two known speakers of each emotion."
        )
    verdict = "above" if found.uar.is_above(found.chance) else "not clearly above"
    return (
        f"{names_it} {estimated(found.uar, '.0%')} of the time. This mean recall is {verdict} "
        f"{chance}."
    )


def of_nearest(report: CorpusReport) -> str:
    """Name the nearest corpus, and say how sure that is."""
    if obstacle := report.obstacles.get("nearest"):
        return obstacle
    first, *others = report.nearest
    if not others:
        return f"Only {first.name} can be compared with it."
    found = f"The corpus that sounds most like it is {first.name}."
    far = " Even that one is far from it." if first.distance > FAR else ""
    if first.nearest_in is None:
        return f"{found} With so few speakers, that may be luck.{far}"
    how_sure = "That is likely to hold" if first.nearest_in >= SURE else "That may not hold"
    return (
        f"{found} {how_sure} for other speakers: it is the nearest in {first.nearest_in:.0%} of "
        f"random samples of this corpus’s speakers.{far}"
    )


def of_doubts(report: CorpusReport) -> str:
    """Say how many labels are doubtful, and whether that is more than in other corpora."""
    if not (count := report.doubt_count):
        return report.obstacles["doubtful"]
    share = count.doubtful / count.examined
    sentence = (
        f"Of {counted(count.examined, 'recording')}, {count.doubtful:,} ({share:.0%}) "
        f"{'has' if count.doubtful == 1 else 'have'} a doubtful label: judged by the sound, that "
        f"label is less than {DOUBTFUL:.0%} likely."
    )
    if has_swaps(report):
        sentence += " That count misses most of the labels that seem to be swapped."
    if len(shares := sorted(count.others.values())) < 2:
        return sentence
    finding = "unusually high" if round(share, 2) > shares[-1] else "ordinary"
    return (
        f"{sentence} The share is {finding}: {spelled(len(shares))} other corpora have from "
        f"{shares[0]:.0%} to {shares[-1]:.0%}."
    )


def summary(report: CorpusReport) -> list[str]:
    """Return the lines that the command prints."""
    if report.groups:
        lines = [of_groups(report)]
        for group, found in report.groups.items():
            lines += ["", f"{group}: {found.likeness.sentence}", *_details(found)]
    else:
        lines = [report.likeness.sentence, *_details(report)]
    recognition = [*map(of_recognition, report.recognition)] or [report.obstacles["recognition"]]
    lines += ["", NOT_QUALITY, *([ITSELF] if report.same_as else [])]
    lines += ["", *([TOGETHER] if report.groups else [])]
    if report.recognition and report.same_as:
        recognition.append(LEARNED)
    lines += [of_doubts(report), *recognition, of_nearest(report)]
    if report.listeners:
        lines += [
            "",
            "What listeners hear:",
            *listening.summary(report.listeners),
            *of_mapping_and_listeners(report),
        ]
    return lines


def of_mapping_and_listeners(report: CorpusReport) -> list[str]:
    """Say how the release's mapping compares with the corpus's listeners, if both can be scored."""
    if (found := report.beside_listeners) is None:
        return []
    said = machine_sentences.sentences(found, "the release’s model")
    if found.baseline == "own_baseline":
        said.append("The model is given each speaker’s average voice, and a listener is not.")
    if report.same_as:
        said.append("This corpus is in the release, which may favour the model.")
    return said


def _details(found: Examination) -> list[str]:
    lines = [
        *map(of_speaker_swap, found.speaker_swaps),
        HOW_LABELS_ARE_JUDGED if found.emotions else "",
        *(one.sentence for one in found.emotions),
        found.variety.sentence if found.variety else "",
        *(note.in_full for note in found.audit if note.discredits or note.doubts),
        of_recordings(found),
    ]
    return [f"  {line}" for line in lines if line]
