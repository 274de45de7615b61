"""Every change to what is published."""

from django.db import transaction
from django.utils import timezone

from analysis.corpus.facts import FactValues
from registry.catalog import rosters, tables
from registry.catalog.models import Access, Corpus, Holding, Roster, Version
from registry.catalog.signals import corpus_changed, data_replaced, pool_changed


@transaction.atomic
def publish_version(
    corpus: Corpus,
    facts: FactValues,
    holding: Holding | None,
    *,
    override_reason: str = "",
    compiled: bool = False,
    announce: bool = True,
) -> Version:
    """Give the corpus its next version, which also ends a withdrawal, and tell the other apps.

    Without `announce`, a change of the pool queues no refit.
    """
    before = _contribution(corpus)
    held = _held(corpus)
    corpus.current = Version.objects.create(
        corpus=corpus,
        number=corpus.versions.count() + 1,
        holding=holding,
        override_reason=override_reason,
        compiled=compiled,
        **facts,
    )
    corpus.withdrawn_at = None
    corpus.withdrawal_reason = ""
    corpus.save()
    if holding and not Roster.objects.filter(holding=holding).exists():
        recordings = tables.recordings(holding)
        rosters.record_holding(recordings, lineage=corpus.slug, holding_id=holding.pk)
    if announce and (holding or before) and _contribution(corpus) != before:
        pool_changed.send(Corpus)
    if holding and held and held.version.holding != holding:
        data_replaced.send(Corpus, corpus=corpus, old=held.version.data)
    if holding:
        corpus_changed.send(Corpus, corpus=corpus)
    return corpus.current


@transaction.atomic
def leave_tombstone(corpus: Corpus, reason: str) -> None:
    """Withdraw the corpus. Its address stays, and all the data that it had is closed for good."""
    had_a_part = _contribution(corpus)
    corpus.withdrawn_at = timezone.now()
    corpus.withdrawal_reason = reason
    corpus.save(update_fields=["withdrawn_at", "withdrawal_reason"])
    Holding.objects.filter(versions__corpus=corpus).update(ceiling=Access.NEVER)
    if had_a_part:
        pool_changed.send(Corpus)
    corpus_changed.send(Corpus, corpus=corpus)


def _held(corpus: Corpus) -> Corpus | None:
    """Return the corpus as it is stored now, if the site holds its data."""
    return Corpus.objects.held().filter(pk=corpus.pk).first() if corpus.current_id else None


def _contribution(corpus: Corpus) -> tuple[object, ...] | None:
    """Return a release's view of it: its holding, whether that is modelled, and its making."""
    held = _held(corpus)
    if not (held and held.version.in_atlas and Corpus.objects.pooled_versions()):
        return None
    version = held.version
    making = version.laboratory, version.protocol, bool(version.own_devices)
    return version.holding_id, version.in_pool, *making
