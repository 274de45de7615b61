"""Decide which groups are drawn jointly, and in what order, so that the factor stays sparse."""

from itertools import chain

import numpy as np

from analysis.mapping.design import Design
from analysis.mapping.kernel.density import NONE, Layout, Workspace
from analysis.mapping.kernel.gaussian import pattern_of
from analysis.mapping.kernel.lanes import aligned_zeros
from analysis.mapping.kernel.likelihood import TERMS, pack_blocks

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
    sizes = [terms[level] for level, _ in neighbours]
    first = dict(zip(neighbours, np.cumsum([0, *sizes])[:-1].tolist(), strict=True))

    def columns_of(node: Node) -> range:
        return range(first[node], first[node] + terms[node[0]])

    columns = [
        np.array(sorted(chain(columns_of(node)[term:], *map(columns_of, later))))
        for node, later in neighbours.items()
        for term in range(terms[node[0]])
    ]
    blocks, block_starts = pack_blocks(design)
    return Layout(
        emotions=len(design.emotions),
        terms=terms,
        groups=np.array([len(level.groups) for level in design.levels]),
        free_starts=np.cumsum([0, 0, *(terms * (terms + 1) // 2)[1:]]),
        trunk=pattern_of(columns),
        trunk_nodes=np.array([(level, column) for (level, _), column in first.items()]),
        cell_columns=np.array(
            [[first.get(node, NONE) for node in enumerate(row)] for row in groups.tolist()]
        ),
        cell_leaf=np.where(is_leaf, is_leaf.cumsum() - 1, NONE),
        blocks=blocks,
        block_starts=block_starts,
    )


def _leaf_cells(design: Design) -> np.ndarray:
    """The cells whose speaker has no other cell and is one of several in its corpus and culture.

    With few speakers, their scale decides how well the levels above are known, which only the
    joint draw follows.
    """
    groups = {level.name: level.group_of_cell for level in design.levels}
    if design.levels[-1].name != "speaker":
        return np.zeros(design.cells, bool)
    cells_of_speaker = np.bincount(groups["speaker"])[groups["speaker"]]
    _, peer_group, peers = np.unique(
        [groups["corpus"], groups["culture"]], axis=1, return_inverse=True, return_counts=True
    )
    return (cells_of_speaker == 1) & (peers[peer_group] > FEW_SPEAKERS)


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


def trunk_size(layout: Layout) -> int:
    return len(layout.trunk.starts) - 1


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
        trunk_matrices=aligned_zeros((2, len(layout.trunk.rows), LANES)),
        trunk_vectors=aligned_zeros((3, trunk_size(layout), LANES)),
        cell=aligned_zeros((2, 64)),
        weights=aligned_zeros((64,), np.float32),
        active=(np.arange(LANES) < layout.emotions).astype(float),
    )
