import pytest

from registry.pages.submissions import clips
from tests.support.pipeline import submitted

pytestmark = pytest.mark.slow


def test_every_clip_can_be_reached_and_the_edited_one_comes_first(
    client, owner, reviewer, monkeypatch
):
    monkeypatch.setattr(clips, "CLIPS_SHOWN", 1)
    edits = {
        "recording_edits": {"d.wav": {"emotion": "fear"}},
        "speaker_edits": {"02": {"age": "40"}},
    }
    submission = submitted(owner, reading=edits)
    client.force_login(reviewer)

    def files(**asked):
        page = client.get(submission.get_absolute_url(), asked)
        return [clip["file"] for clip in page.context["clips"].shown]

    in_order = [files(page=number)[0] for number in range(1, 5)]
    assert in_order[:2] == ["d.wav", "c.wav"]
    assert sorted(in_order[2:]) == ["a.wav", "b.wav"]
    assert files(q="01 NEUTRAL") == ["b.wav"]
    assert files(q="(") == []
