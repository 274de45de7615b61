"""The order in which the trunk's groups are drawn, so that its Cholesky factor stays sparse."""

import heapq
from collections.abc import Iterable

import numpy as np

from analysis.errors import UnfittableError
from analysis.mapping.sampling.kernel.trunk import Trunk

Node = tuple[int, int]  # level and group

MOST_WORK = 5 * 10**7  # multiplications for one factorisation, which take about 50 ms


def eliminate(cliques: Iterable[tuple[Node, ...]], terms: np.ndarray) -> dict[Node, set[Node]]:
    """The nodes in minimum-degree order, each with its neighbours among the later ones."""
    graph: dict[Node, set[Node]] = {}
    for clique in cliques:
        for node in clique:
            graph.setdefault(node, set()).update(clique)
    queue = sorted((len(near), -level, group) for (level, group), near in graph.items())
    order, work = {}, 0
    while graph:
        degree, level, group = heapq.heappop(queue)
        if len(graph.get(node := (-level, group), ())) != degree:
            continue
        order[node] = later = graph.pop(node) - {node}
        work += terms[node[0]] * sum(terms[level] for level, _ in later) ** 2 // 2
        if work > MOST_WORK:
            raise UnfittableError(
                "The formula’s levels cross in too many ways to be fitted in hours. Give the "
                "levels that cross fewer terms, or make one with few groups a predictor."
            )
        for neighbour in later:
            graph[neighbour] |= later
            graph[neighbour].discard(node)
            heapq.heappush(queue, (len(graph[neighbour]), -neighbour[0], neighbour[1]))
    return order


def outline(neighbours: dict[Node, set[Node]], terms: np.ndarray) -> Trunk:
    levels = np.array([level for level, _ in neighbours])
    sizes = terms[levels]
    columns = starts_of(sizes)
    owned = dict(zip(neighbours, map(range, columns, columns[1:]), strict=True))
    panels = [
        np.array(sorted(row for node in later for row in owned[node]), np.int32)
        for later in neighbours.values()
    ]
    heights = np.array([len(rows) for rows in panels])
    trunk = Trunk(
        levels=levels,
        columns=columns,
        entries=starts_of(sizes * (sizes + 1) // 2 + sizes * heights),
        row_starts=starts_of(heights),
        rows=np.concatenate(panels),
        pair_starts=starts_of(heights**2),
        pairs=np.empty(0),
    )
    rows, own_columns = entries_of(trunk)
    keys = own_columns * columns[-1] + rows
    order = np.argsort(keys).astype(np.int32)
    wanted = [np.minimum.outer(p, p) * columns[-1] + np.maximum.outer(p, p) for p in panels]
    return trunk._replace(pairs=order[np.searchsorted(keys[order], np.concatenate(wanted, None))])


def starts_of(counts: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(counts)])


def entries_of(trunk: Trunk) -> tuple[np.ndarray, np.ndarray]:
    """The row and the column of each entry."""
    places = []
    triangles = {size: np.array(np.tril_indices(size)) for size in set(np.diff(trunk.columns))}
    for node, rows in enumerate(np.split(trunk.rows, trunk.row_starts[1:-1])):
        span = np.arange(trunk.columns[node], trunk.columns[node + 1])
        places.append(span[triangles[len(span)]])
        places.append(np.array([np.repeat(rows, len(span)), np.tile(span, len(rows))]))
    rows, columns = np.concatenate(places, axis=1)
    return rows, columns
