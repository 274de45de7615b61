"""The methods paragraph and the bibliography that a paper needs for the report."""

from importlib.metadata import version

from analysis.base.version import VERSION
from analysis.base.wording import counted, spelled
from analysis.comparison.quantities import QUANTITIES
from analysis.comparison.results import CorpusReport
from analysis.comparison.within_speakers import MANY_SPEAKERS
from analysis.corpus.data import CorpusData
from analysis.corpus.facts import FactValues
from analysis.corpus.protocols.files import standard_protocol
from analysis.listeners import methods as of_listeners
from analysis.listeners import study_methods
from analysis.listeners.figures import ListenerFigures
from analysis.release.file import Release

METHODS = (
    "Eyben, F., Scherer, K. R., Schuller, B. W., et al. (2016). The Geneva Minimalistic Acoustic "
    "Parameter Set (GeMAPS) for voice research and affective computing. IEEE Transactions on "
    "Affective Computing, 7(2), 190–202.",
    "Eyben, F., Wöllmer, M., and Schuller, B. (2010). openSMILE: the Munich versatile and fast "
    "open-source audio feature extractor. Proceedings of ACM Multimedia, 1459–1462.",
    "van Rijn, P., and Larrouy-Maestri, P. (2023). Modelling individual and cross-cultural "
    "variation in the mapping of emotions to speech prosody. Nature Human Behaviour, 7, 386–396.",
)


def release_name(release: Release) -> str:
    """Return the release's title as it is written within a sentence."""
    title = release.contents.title
    return title[:1].lower() + title[1:]


def bibliography(corpus: CorpusData, release: Release, heard: ListenerFigures | None) -> list[str]:
    """Return the references of the methods, of the release and of its corpora."""
    cited = [*METHODS, *study_methods.references(corpus.listening_studies)]
    cited = sorted([*cited, *(of_listeners.references(heard) if heard else ())], key=str.casefold)
    if release.contents.citation:
        cited.append(release.contents.citation)
    return [*cited, *(f"{c.text} {c.address}".strip() for c in release.contents.credits)]


def paragraph(report: CorpusReport, corpus: CorpusData, release: Release) -> str:
    """Describe the methods of those parts of the report that could be computed."""
    extraction = corpus.extraction
    pool = release.results.pool
    specification = release.results.specification
    people = counted(report.speakers, "speaker") if report.speakers else "unknown speakers"
    if report.simulated:
        people += ", all of them simulated"
    whole = report.recordings + sum(report.left_out.values())
    listening = of_listeners.paragraph(report.listeners) if report.listeners else ""
    date = release.contents.published_at
    sentences = {
        f"We analysed {report.recordings:,} of {counted(whole, 'recording')}, from {people}.": True,
        _recording(corpus.facts): _recording(corpus.facts),
        f"Each was described by the 88 functionals of {extraction.feature_set} (Eyben et al., "
        f"2016), extracted at {extraction.sample_rate / 1000:g} kHz with "
        f"{extraction.extractor or 'openSMILE'} (Eyben et al., 2010).": True,
        f"They were set beside {release_name(release)} of Prosody Atlas ({date.day} {date:%B %Y}), "
        f"with {counted(pool.recordings, 'recording')} of {counted(pool.speakers, 'speaker')} "
        f"from {counted(len(pool.corpora), 'corpus', 'corpora')}.": True,
        _definitions(report): report.means,
        "Differences between emotions are those of a least-squares fit of speaker and emotion to "
        f"each speaker’s means, with 95% t intervals over {_units(report)}.": report.profiles,
        "The usual differences are the medians over the release’s corpora. Each measure was "
        "standardised by how much those corpora differ in it. The corpus’s differences were then "
        "regressed on the usual ones, and the slope is the "
        "strength.": report.likeness.strength is not None,
        "Percentiles among human speakers come from a normal distribution around each corpus of "
        "the release, with the covariance of speakers within corpora.": any(
            row.percentile is not None for row in report.profiles
        ),
        "What is expected of a new corpus is the 95% prediction interval over the means of the "
        "release’s other corpora.": any(row.expected for row in report.profiles),
        "The distance between two corpora is the root mean square difference of the profiles that "
        "both have, with each measure divided by its root mean square in the "
        "release.": report.nearest,
        f"Recordings were scored on the release’s {specification.factors} varimax factors (after "
        "van Rijn and Larrouy-Maestri, 2023) and classified, among the corpus’s emotions, by the "
        "posterior mode of a multinomial logistic regression on the release’s recordings; the "
        "interval of the mean recall is over speakers.": report.recognition,
        "Labels were ranked by their approximate leave-one-out probability, after that regression "
        "was adapted to the corpus and its speakers.": "doubtful" not in report.obstacles,
        study_methods.paragraph(corpus.listening_studies): corpus.listening_studies,
        listening: listening,
        "The listeners and that regression were compared on the recordings and emotions that both "
        "had.": report.beside_listeners,
        f"The analysis used Prosody Atlas {VERSION}, NumPy {version('numpy')}, SciPy "
        f"{version('scipy')} and pandas {version('pandas')}.": True,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _recording(facts: FactValues) -> str:
    """Say who made the recordings, by which protocol and on what, as far as that is stated."""
    parts = []
    if laboratory := facts.get("laboratory"):
        parts.append(f"by {laboratory}")
    if identity := facts.get("protocol"):
        standard = standard_protocol()
        name = standard.name if identity == standard.identity else "Prosody Atlas protocol"
        parts.append(f"under the {name} (identity {identity})")
    if facts.get("own_devices"):
        parts.append("on the speakers’ own devices")
    return f"The recordings were made {', '.join(parts)}." if parts else ""


def _definitions(report: CorpusReport) -> str:
    """Define each quantity that the report gives."""
    found = report.examinations.values()
    given = {row.measure for examination in found for row in examination.means}
    return " ".join(one.definition for name, one in QUANTITIES.items() if name in given)


def _units(report: CorpusReport) -> str:
    """Say what the intervals are over."""
    found = {one.likeness.intervals_over for one in report.examinations.values()}
    if len(found) == 1 and (over := found.pop()):
        return over
    return f"speakers or, with fewer than {spelled(MANY_SPEAKERS)} of them, over clips"
