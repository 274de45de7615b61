"""Who may see what. Access is checked when something is read, never when it is stored."""

from typing import Literal

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied

from registry.catalog.models import Access, Corpus

Visitor = User | AnonymousUser
Part = Literal["audio", "table"]


def is_reviewer(visitor: Visitor) -> bool:
    return visitor.is_active and visitor.is_staff


def require_reviewer(visitor: Visitor) -> None:
    if not is_reviewer(visitor):
        raise PermissionDenied("Only a reviewer can do this.")


def manages(visitor: Visitor, corpus: Corpus) -> bool:
    return is_reviewer(visitor) or (visitor.is_active and corpus.owner_id == visitor.pk)


def require_manager(visitor: Visitor, corpus: Corpus) -> None:
    if not manages(visitor, corpus):
        raise PermissionDenied("Only the corpus’s owner or a reviewer can do this.")


def may_read(visitor: Visitor, corpus: Corpus, part: Part) -> bool:
    if corpus.withdrawn_at:
        return False
    return manages(visitor, corpus) or getattr(corpus, f"{part}_access") == Access.OPEN
