import errno
import logging
from typing import Any

from rest_framework import views
from rest_framework.response import Response

from analysis.errors import InputError
from registry.intake.models import ConflictError

logger = logging.getLogger(__name__)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """A service's refusal reads the same as on the page."""
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, 409 if isinstance(error, ConflictError) else 400)
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        logger.error("The disk is full.")
        return Response({"detail": "The server’s disk is full. Try again later."}, 507)
    return views.exception_handler(error, context)
