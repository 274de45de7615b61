"""The recordings that all models of an analysis see, and a count of those that they do not."""

import pandas as pd

from analysis.base.errors import UnfittableError
from analysis.corpus import overlap
from analysis.corpus.collection import GROUPS, CorpusCollection, IneligibleCorpus
from analysis.corpus.eligibility import SYNTHETIC, nothing_left, reasons_left_out
from analysis.corpus.emotions import MODELLED_EMOTIONS
from analysis.corpus.laboratories import laboratory_groups, laboratory_names
from analysis.corpus.pool import Pool, PoolDescription, PooledCorpus, PooledCulture, Totals
from analysis.corpus.selection import UNKNOWN, names
from analysis.features.measures import MEASURES
from analysis.findings.emotions.trusted import refuse_untrusted
from analysis.models.design import confounded_with_corpus, identical_models
from analysis.models.levels import GROUPINGS, LABORATORY, PROTOCOL, SENTENCE
from analysis.models.measure_columns import MEASURE_NAMES, is_measure, units_of, work_out
from analysis.models.norm_columns import LISTENERS, is_norm, missing_norm
from analysis.models.specification import Specification
from analysis.models.term_columns import read_term
from analysis.reading.sheets.columns import squeeze
from analysis.release.designs import stand_in

IN_ANOTHER_CORPUS = "also in another corpus"  # a reason for which a recording is left out
NO_TERMS = ["position", "flags", "file", "checksum", "audio", "simulated", LISTENERS]


def gather(specification: Specification, collection: CorpusCollection) -> Pool:
    """Choose the pool's recordings, put them in a fixed order, and count those left out."""
    selection = specification.selection
    _refuse_strange_names(specification, collection)
    named = (
        c for k in selection.corpora for c in collection.corpora if names(k, c.slug, c.version)
    )
    ordered = dict.fromkeys([*named, *collection.corpora])
    asked = [corpus for corpus in ordered if selection.has_corpus(corpus.slug, corpus.version)]
    chosen = [corpus for corpus in asked if not corpus.synthetic]
    ranks = collection.rows.corpus.map({corpus.slug: rank for rank, corpus in enumerate(chosen)})
    rows = collection.rows.loc[ranks.dropna().sort_values(kind="stable").index]
    reasons = reasons_left_out(rows, specification.outcomes)
    reasons[~selection.passes(rows)] = "not selected"
    further = _further_columns(specification, rows[reasons == ""], collection)
    for name, values in further.items():
        reasons[values.index[values.isna() & (reasons[values.index] == "")]] = f"{name} unknown"
    usable = rows[reasons == ""]
    repeated = overlap.in_earlier_corpus(usable.corpus, collection.features.loc[usable.index])
    reasons[usable.index[repeated]] = IN_ANOTHER_CORPUS
    used = _in_canonical_order(rows[reasons == ""], collection.features)

    corpora = []
    ineligible = list(collection.ineligible)
    ineligible += [IneligibleCorpus(**dict(c), obstacles=[SYNTHETIC]) for c in asked if c.synthetic]
    for corpus in chosen:
        causes = reasons[rows.corpus == corpus.slug]
        if obstacle := nothing_left(causes):
            ineligible.append(IneligibleCorpus(**dict(corpus), obstacles=[obstacle]))
            continue
        corpora.append(
            PooledCorpus(
                **dict(corpus),
                **dict(_totals(used[used.corpus == corpus.slug])),
                left_out=causes[causes != ""].value_counts().to_dict(),
                override_reason=collection.overrides.get(corpus.slug, ""),
            )
        )
    if not corpora:
        causes = [f"{corpus.name}: {' '.join(corpus.obstacles)}" for corpus in ineligible]
        advice = "Choose other corpora, fewer filters, or only terms that these recordings have."
        raise UnfittableError(
            " ".join(["No corpus is eligible for the models yet.", *causes[:5], advice])
        )
    description = PoolDescription(
        **dict(_totals(used)),
        corpora=corpora,
        by_culture=[
            PooledCulture(culture=culture, corpora=part.corpus.nunique(), **dict(_totals(part)))
            for culture, part in used.groupby(GROUPINGS["culture"].of(used))
        ],
        without=[corpus for corpus in collection.corpora if corpus not in asked],
        ineligible=ineligible,
        centred=specification.normalisation != "none",
        twins=identical_models(used, specification),
        confounded=confounded_with_corpus(used),
        units=units_of(further.columns, rows.columns),
    )
    features = collection.features.loc[used.index].reset_index(drop=True)
    kept = used.filter([*GROUPS, "position", LISTENERS]).join(further).reset_index(drop=True)
    if SENTENCE in kept and PROTOCOL not in kept and description.protocols:
        kept[PROTOCOL] = kept.corpus.map(description.protocols).fillna("")
    return Pool(kept, normalised(specification, kept, features), description)


def _further_columns(
    specification: Specification, rows: pd.DataFrame, collection: CorpusCollection
) -> pd.DataFrame:
    """Read the columns that the formulas name beside the factors and the paper's levels.

    A gap is NaN, except that a corpus's unknown sentences stay and count as one.
    """
    held = {squeeze(name): name for name in rows.columns.difference([*GROUPS, *NO_TERMS])}
    formulas = specification.all_formulas.values()
    variables = (v for formula in formulas for v in (formula.outcome, *formula.variables))
    numbers = {variable.column for variable in variables if variable.may_be_number}
    further = pd.DataFrame(index=rows.index)
    for name in specification.further_columns:
        if name.lower() == LABORATORY and _has_one_each(rows, held.get(LABORATORY)):
            further[name] = rows.corpus.map(_laboratories(collection))
            continue
        if squeeze(name) not in held and is_measure(name):
            further[name] = _measure(name, rows, collection)
            continue
        if squeeze(name) not in held and is_norm(name):
            raise UnfittableError(missing_norm(name, held.values()))
        if squeeze(name) not in held:
            known = ", ".join(
                dict.fromkeys([*GROUPINGS, LABORATORY, *list(held.values())[:30], *MEASURE_NAMES])
            )
            raise UnfittableError(f'There is no column "{name}". There are {known}.')
        column = rows[held[squeeze(name)]]
        if name != SENTENCE:
            order = collection.orders.get(str(column.name), [])
            column = read_term(column, may_be_number=name in numbers, order=order)
        further[name] = column
    return further


def _has_one_each(rows: pd.DataFrame, column: str | None) -> bool:
    """Return whether no corpus has several values in a column, which the rows may lack."""
    return not column or bool((rows[column].groupby(rows.corpus).nunique() <= 1).all())


def _laboratories(collection: CorpusCollection) -> dict[str, str]:
    """Return each corpus's group at the level `laboratory`. An unknown one is the corpus's own."""
    given = {corpus.slug: corpus.laboratory for corpus in collection.corpora}
    keys = laboratory_groups(sorted(given), given)
    return {slug: given[key] if laboratory_names(given[key]) else key for slug, key in keys.items()}


def _measure(name: str, rows: pd.DataFrame, collection: CorpusCollection) -> pd.Series:
    """Return a measure of these rows as it was recorded, whatever the normalisation."""
    if collection.features.columns.empty:  # a forecast has no features
        return pd.Series(stand_in(rows), rows.index)
    values = work_out(name, collection.features, collection.signal).reindex(rows.index)
    if name.lower() in MEASURES:
        refuse_untrusted([name], rows, collection.features, collection.signal)
    return values


def _refuse_strange_names(specification: Specification, collection: CorpusCollection) -> None:
    """Refuse a corpus or a value that is not there. It would narrow the analysis unnoticed."""
    selection = specification.selection
    corpora = collection.corpora
    for key in selection.corpora or selection.without:
        if not any(names(key, corpus.slug, corpus.version) for corpus in corpora):
            slugs = ", ".join(corpus.slug for corpus in corpora[:30])
            raise UnfittableError(f'There is no corpus "{key}". There are {slugs}.')
    further = tuple(set(specification.outcomes) - set(MODELLED_EMOTIONS))
    for name, values in (*selection.filters.items(), ("emotion", further)):
        present = set(collection.rows[name])
        if strange := set(values) - present - {"", UNKNOWN}:
            some = ", ".join(sorted(present - {""})[:30])
            raise UnfittableError(
                f'No recording has the {name} "{min(strange)}". There are {some}.'
            )


def normalised(
    specification: Specification, rows: pd.DataFrame, features: pd.DataFrame
) -> pd.DataFrame:
    """Centre the features within each corpus or speaker, if the specification asks for it."""
    if specification.normalisation == "none":
        return features
    groups = GROUPINGS[specification.normalisation].of(rows)
    return features - features.groupby(groups).transform("mean")


def _in_canonical_order(rows: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    """Sort the rows by corpus and features, and give the speakers opaque names.

    A seed then gives the same draws and folds, however the rows came or the speakers were named.
    """
    keys = features.loc[rows.index].assign(corpus=rows.corpus)
    rows = rows.loc[keys.sort_values(["corpus", *features.columns[:7]], kind="stable").index]
    numbers = pd.factorize(GROUPINGS["speaker"].of(rows))[0] + 1
    return rows.assign(speaker=pd.array([f"s{number}" for number in numbers], "str"))


def _totals(rows: pd.DataFrame) -> Totals:
    return Totals(
        recordings=len(rows),
        speakers=rows.speaker.nunique(),
        cultures=sorted(set(GROUPINGS["culture"].of(rows))),
        emotions=rows.emotion.value_counts().to_dict(),
        minutes=float(rows.duration.sum() / 60) if rows.duration.notna().all() else None,
    )
