"""Every change to what is published."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from registry.catalog.models import Access, Corpus, Holding, Version
from registry.catalog.signals import corpus_changed, pool_changed


@transaction.atomic
def publish_version(
    corpus: Corpus,
    facts: dict[str, Any],
    holding: Holding | None,
    *,
    override_reason: str = "",
    compiled: bool = False,
    announce: bool = True,
) -> Version:
    before = _pooled_holding(corpus)
    corpus.current = Version.objects.create(
        corpus=corpus,
        number=corpus.versions.count() + 1,
        holding=holding,
        override_reason=override_reason,
        compiled=compiled,
        **facts,
    )
    corpus.withdrawn_at, corpus.withdrawal_reason = None, ""
    corpus.save()
    if announce and _pooled_holding(corpus) != before:
        pool_changed.send(Corpus)
    if holding:
        corpus_changed.send(Corpus, corpus=corpus)
    return corpus.current


@transaction.atomic
def leave_tombstone(corpus: Corpus, reason: str) -> None:
    was_pooled = _pooled_holding(corpus)
    corpus.withdrawn_at, corpus.withdrawal_reason = timezone.now(), reason
    corpus.save(update_fields=["withdrawn_at", "withdrawal_reason"])
    Holding.objects.filter(versions__corpus=corpus).update(ceiling=Access.NEVER)
    if was_pooled:
        pool_changed.send(Corpus)
    corpus_changed.send(Corpus, corpus=corpus)


def _pooled_holding(corpus: Corpus) -> int | None:
    pooled = Corpus.objects.filter(pk=corpus.pk).pooled_versions()
    return pooled[0].holding_id if pooled else None
