from typing import Any

from rest_framework import views
from rest_framework.response import Response

from analysis.errors import InputError
from registry.intake.models import ConflictError


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """A service's refusal reads the same as on the page."""
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, 409 if isinstance(error, ConflictError) else 400)
    return views.exception_handler(error, context)
