"""Results as they are published, by `analyse` and the API."""

from typing import Any, Literal, Self

from pydantic import Field

from analysis.corpus.pool import PoolDescription
from analysis.factors.results import Factors
from analysis.findings.crossed.results import CrossedAnswer
from analysis.findings.emotions.results import AuditedCorpus, GroupProfile, Profile
from analysis.findings.emotions.sizes import Component, EmotionPair, UnusualCorpus
from analysis.findings.terms.results import TermAnswer
from analysis.findings.verdicts.results import CorpusRecall, Evidence, Finding
from analysis.listeners.of_corpus import CorpusListeners
from analysis.models.formula_report import ModelReport, OutcomeFit
from analysis.models.recognition import HeldOut, Recognition
from analysis.models.results import Comparison, Figures, GlobalCoefficient, Quantities
from analysis.models.specification import Specification
from analysis.release.results import ControlFit, Results
from analysis.stats.intervals import Interval


class Report(Quantities):
    """The results of an analysis in their published form, as `analyse` and the API give them."""

    format: Literal[1]
    components: list[Component] | None = Field(
        description="How much each emotion changes each measure, pooled over corpora."
    )
    unusual_corpora: list[UnusualCorpus] | None = Field(description="What those go without.")
    emotion_pairs: list[EmotionPair] | None
    terms: list[TermAnswer] | None = Field(description="For each further column of the models.")
    crossed: list[CrossedAnswer] | None = Field(description="The cultures of each protocol.")
    findings: list[Finding] | None
    recall_by_corpus: list[CorpusRecall] | None = Field(description="Behind mapping_transfers.")
    language_effect: Interval | None = Field(description="In speakers of several languages.")
    shared_gain: Interval | None = Field(description="Only earlier releases have it.")
    own_baseline: Evidence | None = Field(description="The same, centred within each speaker.")
    recognition: list[Recognition]
    profiles: list[Profile] | None
    group_profiles: list[GroupProfile] | None
    audits: list[AuditedCorpus] | None
    listeners: list[CorpusListeners] | None = Field(description="Of the corpora with ratings.")
    controls: list[ControlFit]
    unfitted: dict[str, str] = Field(description="Further models that did not converge, and why.")
    specification: Specification
    seed: int
    libraries: dict[str, str]
    pool: PoolDescription
    factors: Factors | None
    models: dict[str, ModelReport | OutcomeFit]
    comparison: list[Comparison] = Field(description="Best WAIC first.")
    global_mapping: list[GlobalCoefficient]
    held_out_uar: dict[str, HeldOut]
    headlines: Figures

    @classmethod
    def of(cls, results: Results, **more: Any) -> Self:
        shared = {name: value for name, value in results if name in Report.model_fields}
        evidence = results.evidence
        atlas = results.atlas
        of_emotion = {name: ModelReport.of(fit, name) for name, fit in results.summaries.items()}
        sizes = results.sizes
        derived = {
            "components": sizes and sizes.components,
            "unusual_corpora": sizes and sizes.unusual,
            "emotion_pairs": sizes and sizes.pairs,
            "findings": evidence and evidence.findings,
            "recall_by_corpus": evidence and evidence.recall_by_corpus,
            "language_effect": evidence and evidence.language_effect,
            "shared_gain": evidence and evidence.shared_gain,
            "recognition": results.recognition,
            "profiles": atlas and atlas.profiles,
            "group_profiles": atlas and atlas.group_profiles,
            "audits": atlas and atlas.corpora,
            "seed": results.specification.seed,
            "models": of_emotion | results.outcome_fits,
            "global_mapping": results.global_mapping(),
            "held_out_uar": results.held_out,
        }
        return cls(**shared | dict(results.quantities) | derived | more)
