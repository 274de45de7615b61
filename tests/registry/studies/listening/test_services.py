import numpy as np
import pytest
from django.core.exceptions import PermissionDenied

from analysis.base.errors import InputError
from registry.intake import reports
from registry.studies.listening import services, sources
from registry.studies.listening.design import Design
from registry.studies.models import Study
from tests.support.corpora import SHEET, four_clips, wav
from tests.support.listening_studies import listening_study
from tests.support.pipeline import drafted, published, submitted
from tests.support.referees import checked_draft
from tests.support.studies import joined


@pytest.mark.slow
def test_only_the_owner_can_play_a_corpus_or_a_draft_and_not_a_reviewer(owner, reviewer, stranger):
    corpus = published(owner, reviewer, audio_access="open", table_access="open")
    offered = [reports.last_published(corpus), submitted(owner, four_clips(seed=9), "second")]
    unchecked = drafted(owner, slug="third")
    assert sources.offered_to(owner) == offered
    for person in (reviewer, stranger):
        assert sources.offered_to(person) == []
        for source in offered:
            with pytest.raises(PermissionDenied):
                services.create(person, "Not mine", source, Design())
    with pytest.raises(InputError, match="needs a check"):
        services.create(owner, "Too early", unchecked, Design())
    assert not Study.objects.exists()


def test_silent_doubled_and_long_clips_are_left_out(owner, settings):
    settings.MAX_STUDY_CLIP_SECONDS = 5
    files = four_clips()
    tone = np.sin(np.arange(6 * 16_000) / 10) / 4
    files |= {"e.wav": files["a.wav"], "f.wav": wav(np.zeros(16_000)), "g.wav": wav(tone)}
    files["sheet.csv"] = SHEET + "".join(f"{name}.wav,01,female,anger\n" for name in "efg")
    draft = checked_draft(owner, files)
    design = services.usual_design(draft)
    assert design.emotions == ("neutral", "anger")
    clips = services.create(owner, "Study", draft, design).listening.clips
    assert [clip.file for clip in clips.all()] == ["a.wav", "b.wav", "c.wav", "d.wav"]


def test_the_design_can_change_until_someone_takes_part(owner, stranger):
    study = listening_study(owner)
    joined(study, is_preview=True)
    design = Design(clips={"emotion": ["anger"]})
    with pytest.raises(PermissionDenied):
        services.redesign(study, design, by=stranger)
    services.redesign(study, design, by=owner)
    assert [clip.file for clip in study.listening.clips.all()] == ["a.wav", "c.wav"]
    joined(study)
    with pytest.raises(InputError, match="cannot change"):
        services.redesign(study, Design(), by=owner)
    assert Study.objects.get().listening.design == design
