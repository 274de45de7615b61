"""Decide which groups are drawn jointly, and in what order, so that the factor stays sparse."""

from dataclasses import replace

import numpy as np

from analysis.mapping.design import Design, Level
from analysis.mapping.levels import is_person
from analysis.mapping.sampling.kernel.density import NONE, Layout, Workspace
from analysis.mapping.sampling.kernel.lanes import aligned_zeros
from analysis.mapping.sampling.kernel.likelihood import TERMS, pack_blocks, sum_observed
from analysis.mapping.sampling.kernel.trunk import Trunk

Node = tuple[int, int]  # level and group

LANES = 8
FEW_SPEAKERS = 2


def lay_out(design: Design) -> Layout:
    terms = np.array([level.terms for level in design.levels])
    is_leaf = _leaf_cells(design)
    groups = np.column_stack([level.group_of_cell for level in design.levels])
    groups[is_leaf, -1] = NONE
    cliques = {
        tuple((level, group) for level, group in enumerate(row) if group != NONE)
        for row in groups.tolist()
    }
    neighbours = _eliminate(cliques)
    trunk = _trunk(neighbours, terms)
    first = dict(zip(neighbours, trunk.columns[:-1].tolist(), strict=True))
    distinct, copies = _distinct_rows(design)
    (blocks, block_starts), observed = pack_blocks(distinct), sum_observed(design)
    observed /= copies[:, None, None]
    return Layout(
        emotions=len(design.emotions),
        terms=terms,
        groups=np.array([len(level.groups) for level in design.levels]),
        free_starts=np.cumsum([0, 0, *(terms * (terms + 1) // 2)[1:]]),
        trunk=trunk,
        cell_columns=np.array(
            [[first.get(node, NONE) for node in enumerate(row)] for row in groups.tolist()]
        ),
        cell_leaf=np.where(is_leaf, is_leaf.cumsum() - 1, NONE),
        blocks=blocks,
        block_starts=block_starts,
        observed=observed,
        copies=copies,
    )


def _distinct_rows(design: Design) -> tuple[Design, np.ndarray]:
    """Without slopes a cell's rows are all alike, and one stands for as many as there are."""
    if design.levels[0].terms > 1:
        return design, np.ones(design.cells)
    firsts, starts = design.predictors[design.cell_starts[:-1]], np.arange(design.cells + 1)
    return replace(design, predictors=firsts, cell_starts=starts), np.diff(design.cell_starts) * 1.0


def _leaf_cells(design: Design) -> np.ndarray:
    """The cells of people who have slopes, no other cell, and several peers in each group above.

    With few speakers, their scale decides how well the levels above are known, which only the
    joint draw follows.
    """
    *above, last = design.levels
    if not (is_person(last.name) and last.terms == TERMS):
        return np.zeros(design.cells, bool)

    def cells_in_group(level: Level) -> np.ndarray:
        return np.bincount(level.group_of_cell)[level.group_of_cell]

    peers = np.min([cells_in_group(level) for level in above], axis=0)
    return (cells_in_group(last) == 1) & (peers > FEW_SPEAKERS)


def _eliminate(cliques: set[tuple[Node, ...]]) -> dict[Node, set[Node]]:
    """The nodes in minimum-degree order, each with its neighbours among the later ones."""
    graph: dict[Node, set[Node]] = {}
    for clique in cliques:
        for node in clique:
            graph.setdefault(node, set()).update(clique)
    order = {}
    while graph:
        node = min(graph, key=lambda node: (len(graph[node]), -node[0], node[1]))
        order[node] = later = graph.pop(node) - {node}
        for neighbour in later:
            graph[neighbour] |= later
            graph[neighbour].discard(node)
    return order


def _trunk(neighbours: dict[Node, set[Node]], terms: np.ndarray) -> Trunk:
    levels = np.array([level for level, _ in neighbours])
    sizes = terms[levels]
    columns = _starts(sizes)
    owned = dict(zip(neighbours, map(range, columns, columns[1:]), strict=True))
    panels = [
        np.array(sorted(row for node in later for row in owned[node]), np.int32)
        for later in neighbours.values()
    ]
    heights = np.array([len(rows) for rows in panels])
    outline = Trunk(
        levels=levels,
        columns=columns,
        entries=_starts(sizes * (sizes + 1) // 2 + sizes * heights),
        row_starts=_starts(heights),
        rows=np.concatenate(panels),
        pair_starts=_starts(heights**2),
        pairs=np.empty(0),
    )
    rows, own_columns = trunk_entries(outline)
    entry = np.zeros((columns[-1], columns[-1]), np.int32)
    entry[rows, own_columns] = entry[own_columns, rows] = np.arange(len(rows))
    return outline._replace(pairs=np.concatenate([entry[np.ix_(p, p)].ravel() for p in panels]))


def _starts(counts: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(counts)])


def trunk_entries(trunk: Trunk) -> tuple[np.ndarray, np.ndarray]:
    """The row and the column of each entry."""
    places = []
    for node, rows in enumerate(np.split(trunk.rows, trunk.row_starts[1:-1])):
        span = np.arange(trunk.columns[node], trunk.columns[node + 1])
        places.append(span[np.array(np.tril_indices(len(span)))])
        places.append(np.array([np.repeat(rows, len(span)), np.tile(span, len(rows))]))
    rows, columns = np.concatenate(places, axis=1)
    return rows, columns


def trunk_size(layout: Layout) -> int:
    return int(layout.trunk.columns[-1])


def column_count(layout: Layout) -> int:
    return trunk_size(layout) + TERMS * int((layout.cell_leaf != NONE).sum())


def dimension(layout: Layout) -> int:
    return int(layout.free_starts[-1] + column_count(layout)) * layout.emotions


def first_columns(layout: Layout) -> np.ndarray:
    """(cell, level): where the effects of each cell's groups start, be they trunk or leaf."""
    leaf_columns = trunk_size(layout) + TERMS * layout.cell_leaf[:, None]
    return np.where(layout.cell_columns == NONE, leaf_columns, layout.cell_columns)


def new_workspace(layout: Layout) -> Workspace:
    numbers, levels = dimension(layout) // layout.emotions, len(layout.terms)
    return Workspace(
        position=aligned_zeros((numbers, LANES)),
        gradient=aligned_zeros((numbers, LANES)),
        effects=aligned_zeros((column_count(layout), LANES)),
        roots=aligned_zeros((levels, 64, LANES)),
        matrices=aligned_zeros((levels, 4, 64, LANES)),
        trunk_matrices=aligned_zeros((2, layout.trunk.entries[-1], LANES)),
        trunk_vectors=aligned_zeros((2, trunk_size(layout), LANES)),
        cell=aligned_zeros((2, 64)),
        weights=aligned_zeros((64,), np.float32),
        active=(np.arange(LANES) < layout.emotions).astype(float),
    )
