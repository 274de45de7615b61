import json

import pytest
from django.core.management import CommandError, call_command

from registry.intake.models import Submission
from tests.support.corpora import clips, four_clips, write_files

pytestmark = pytest.mark.slow


def test_check_corpus_prints_only_json_and_touches_no_data_folder(atlas, tmp_path):
    folder = write_files(tmp_path / "c", clips("gio/f1_1.wav", "tri/f1_1.wav"))
    reading = ["--pattern", "{emotion}/{speaker}_{_}", "--set", "language=Italian", "--json"]
    refused = json.loads(atlas.run("check_corpus", folder, *reading, expect=1).stdout)
    assert (
        refused["problems"][0].items()
        >= {"severity": "error", "where": "gio/f1_1.wav", "count": 2}.items()
    )

    mapped = atlas.run(
        "check_corpus", folder, *reading, "--map", "emotion=gio:happiness,tri:sadness"
    )
    expected = {
        "file": "gio/f1_1.wav",
        "speaker": "f1",
        "sex": "unknown",
        "emotion": "happiness",
        "language": "it",
        "country": None,
    }
    assert json.loads(mapped.stdout)["recordings"][0].items() >= expected.items()
    assert not atlas.home.exists()


def test_check_corpus_the_page_and_the_api_give_the_same_report(command, tmp_path, capsys, client):
    folder = write_files(tmp_path / "c", four_clips() | {"b.wav": "broken"})
    command("check_corpus", folder, "--set", "name=mine", "--json")
    checked = json.loads(capsys.readouterr().out)
    command("import_corpus", folder, "--slug", "mine")
    submission = Submission.objects.get()
    client.force_login(submission.owner)

    del checked["recordings"]
    assert client.get(f"/api/v1/submissions/{submission.pk}/").json()["report"] == checked
    for url in (submission.get_absolute_url(), f"/submissions/{submission.pk}/problems.csv"):
        assert checked["problems"][0]["message"] in client.get(url).getvalue().decode()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "colour=red"], 'cannot set "colour"'),
        (["--set", "audio_access=public"], 'Access cannot be "public"'),
        (["--set", "population=adults"], "population: “adults” is not known"),
        (["--map", "emotion=gio"], "pairs such as"),
        (["--layout", "unheard"], '"unheard" is not known'),
        (["--sheet", "absent.csv"], "absent.csv does not exist"),
    ],
)
def test_a_bad_option_is_refused_before_any_work(tmp_path, arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("check_corpus", str(tmp_path), *arguments)
