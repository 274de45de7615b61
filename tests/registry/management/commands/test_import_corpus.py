import pytest
from django.core.management import CommandError

from registry.catalog.models import Corpus
from registry.intake.models import Submission
from tests.support.corpora import SHEET, four_clips, write_files
from tests.support.pipeline import stored

pytestmark = pytest.mark.slow


def test_a_failed_import_names_the_row_and_leaves_nothing(command, tmp_path, capsys):
    folder = write_files(
        tmp_path / "c", four_clips() | {"sheet.csv": SHEET.replace("02,male,anger", "02,male,rage")}
    )
    with pytest.raises(CommandError, match="Nothing was imported"):
        command("import_corpus", folder, "--slug", "mine", "--approve")
    assert 'sheet.csv, row 4: emotion "rage" is not known' in capsys.readouterr().out
    assert (stored(), Submission.objects.count(), Corpus.objects.filter(slug="mine").count()) == (
        [],
        0,
        0,
    )


def test_a_corpus_can_be_imported_as_synthetic_and_stays_so_in_its_next_version(command, tmp_path):
    facts = ["population=healthy_adults", "label_source=intended", "utterance_type=sentences"]
    for seed, given in enumerate([[*facts, "synthetic=yes"], []]):
        folder = write_files(tmp_path / str(seed), four_clips(10 * seed))
        options = [f"--set={fact}" for fact in given]
        command("import_corpus", folder, "--slug", "voices", "--approve", "--no-refit", *options)
    version = Corpus.objects.get(slug="voices").version
    assert (version.number, version.synthetic, version.in_pool) == (2, True, False)
