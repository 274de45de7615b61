import pytest

from analysis.base.errors import UnfittableError
from analysis.baselines import text
from analysis.baselines.results import BertSettings
from tests.support.baselines import quietly, results, simulated


@pytest.fixture
def rows():
    return simulated(speakers=10)[0].assign(transcript="", sentence="")


def test_the_same_sentences_in_several_emotions_cannot_be_told_apart(rows):
    spellings = ["Dogs sit.", "dogs sit", "DOGS, sit!"] * (len(rows) // 3)
    for same in (rows.assign(transcript=spellings), rows.assign(sentence="01")):
        with pytest.raises(UnfittableError, match=r"In 100% .* text cannot tell them apart"):
            text.transcribed(same)
    with pytest.raises(UnfittableError, match="no transcripts"):
        text.transcribed(rows)
    assert len(text.transcribed(rows.assign(transcript=rows.file.mask(rows.index < 5, "")))) == 235


@pytest.mark.slow
def test_fine_tuning_learns_words_that_give_the_emotion_away(rows, tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers", reason="The extra “text” is not installed.")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "some", *rows.label.unique()]
    transformers.BertTokenizer({w: n for n, w in enumerate(words)}).save_pretrained(tmp_path)
    tiny = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        initializer_range=32**-0.5,  # with full-size BERT's 0.02, words barely reach the output
    )
    transformers.set_seed(0)
    transformers.BertModel(tiny).save_pretrained(tmp_path)
    monkeypatch.setattr("analysis.baselines.bert.LEARNING_RATE", 0.003)  # it starts from nothing

    told = rows.assign(transcript="some " + rows.label)
    [result] = results(text.run(told, str(tmp_path), quietly, ((1, 1000), (15, 16))))
    assert (result.protocol, result.speakers, result.uar) == ("holdout", 2, 1)
    assert result.settings == [BertSettings(epochs=15, batch=16, validation_uar=1)]
