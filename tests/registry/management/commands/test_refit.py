import pytest
from django.core.management import CommandError

pytestmark = pytest.mark.slow


def test_a_refit_that_cannot_be_made_exits_with_its_cause(command):
    with pytest.raises(CommandError, match="No corpus with audio or features"):
        command("refit", "--wait")
