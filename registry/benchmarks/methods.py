"""The methods, and the names of their systems and targets. Only workers import their code."""

from dataclasses import dataclass

from analysis.features.sets import INTERSPEECH, SUMMARIES


@dataclass(frozen=True)
class Method:
    title: str
    descriptors: str = ""  # the feature set that it needs from the audio


RATINGS, EMOVOME, PROBE, FEELS, TEXT = "ratings emovome emotion-probe catching-feels text".split()
METHODS = {
    RATINGS: Method("Agreement of raters"),
    EMOVOME: Method("EMOVOME, speech"),
    FEELS: Method("Catching Feels", SUMMARIES),
    PROBE: Method("The Emotion Probe", INTERSPEECH),
    TEXT: Method("EMOVOME, text"),
}
SYSTEMS = {
    "svm": "tuned SVM",
    "knn": "tuned KNN",
    "plain_svm": "untuned SVM",
    "linear_svm": "linear SVM",
    "naive_bayes": "naive Bayes",
    "mlp": "MLP",
    "routed_by_voice": "forests, routed by voice type",
    "routed_by_sex": "forests, routed by stated sex",
    "forest": "one forest for all",
    "bert": "fine-tuned BERT",
}
# The system that stands for its method in summaries. Taking the best would flatter the method.
HEADLINES = {EMOVOME: "svm", FEELS: "routed_by_voice", PROBE: "linear_svm", TEXT: "bert"}
CATEGORICAL = ("emotion", "rated_emotion")
