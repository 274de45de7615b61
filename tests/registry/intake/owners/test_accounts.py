import io

import pytest
from django.core.management import call_command

from registry.core.models import Action, Event
from registry.intake import drafting
from registry.intake.owners import accounts
from tests.support.pipeline import drafted, work

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("is_checked", [False, True])
def test_a_note_to_the_reviewers_goes_with_its_account(owner, is_checked):
    drafting.submit(drafted(owner), by=owner, text="My telephone number is secret.")
    if is_checked:
        work()
        assert "telephone" in Event.objects.get(action=Action.SUBMITTED).text
    accounts.delete(owner, {})
    call_command("dumpdata", stdout=(everything := io.StringIO()))
    assert "intake.check" in everything.getvalue()
    assert "telephone" not in everything.getvalue()
