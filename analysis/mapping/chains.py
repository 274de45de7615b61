"""NUTS chains, run by nutpie, that pause after any number of draws and go on when asked."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import nutpie

from analysis.mapping.design import Design
from analysis.mapping.fused import FusedDensity, fused_model, value_and_gradient
from analysis.mapping.kernel.density import Guide, Layout
from analysis.mapping.layout import dimension, first_columns
from analysis.mapping.posterior import Posterior

POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Tuning:
    warmup: int
    most_draws: int
    target_acceptance: float = 0.8
    max_depth: int = 10


class Chain:
    """One chain in a thread of nutpie's. Draws are kept here as float32, not in nutpie's trace."""

    def __init__(self, density: FusedDensity, start: np.ndarray, tuning: Tuning, seed: int) -> None:
        self.density, self.tuning = density, tuning
        self.position = start
        self.gradients = 0
        self.steps = 0  # warm-up included
        self.effects: list[np.ndarray] = []
        self.roots: list[np.ndarray] = []
        self._wanted = 0
        self._turn = threading.Condition()
        self._function = value_and_gradient(fused_model(density))
        model = nutpie.compiled_pyfunc.from_pyfunc(
            dimension(density.layout),
            make_logp_fn=lambda: self._gradient,
            make_expand_fn=lambda *_: self._keep,
            make_initial_point_fn=lambda _: start,
            expanded_names=["step"],
            expanded_dtypes=[np.dtype(float)],
            expanded_shapes=[()],
        )
        self._sampler = nutpie.sample(
            model,
            chains=1,
            tune=tuning.warmup,
            draws=tuning.most_draws + 1,  # it pauses on the draw after the last one wanted
            target_accept=tuning.target_acceptance,
            maxdepth=tuning.max_depth,
            seed=seed,
            progress_bar=False,
            blocking=False,
        )

    def _gradient(self, position: np.ndarray) -> tuple[float, np.ndarray]:
        self.gradients += 1
        value, gradient = self._function(position)
        return float(value), gradient

    def _keep(self, position: np.ndarray) -> dict[str, np.ndarray]:
        if self.steps >= self.tuning.warmup:
            with self._turn:
                self._turn.wait_for(lambda: len(self.effects) < self._wanted)
            self.density.evaluate(position)
            workspace, emotions = self.density.workspace, self.density.layout.emotions
            self.position = position.copy()
            self.roots.append(workspace.roots[..., :emotions].astype(np.float32))
            self.effects.append(workspace.effects[:, :emotions].astype(np.float32))
        self.steps += 1
        return {"step": np.array(float(self.steps))}

    def allow(self, draws: int) -> None:
        with self._turn:
            self._wanted = draws
            self._turn.notify()

    def statistics(self, draws: int) -> Any:
        """nutpie's record of the first `draws` draws, or None while it has fewer."""
        if len(self.effects) < draws:
            with suppress(TimeoutError):
                self._sampler.wait(timeout=POLL_SECONDS)  # raises what stopped the chain
            return None
        trace = self._sampler.inspect()
        done = "sample_stats" in trace and trace.sample_stats.sizes["draw"] >= draws
        return trace.sample_stats.isel(chain=0, draw=slice(draws)) if done else None

    def stop(self) -> None:
        self.allow(self.tuning.most_draws + 1)
        self._sampler.cancel()


class Chains:
    def __init__(
        self,
        design: Design,
        layout: Layout,
        guide: Guide,
        starts: np.ndarray,
        tuning: Tuning,
        random: np.random.Generator,
    ) -> None:
        self.design, self.layout, self.tuning = design, layout, tuning
        self.all = [
            Chain(FusedDensity(layout, guide), start, tuning, int(random.integers(2**63)))
            for start in starts
        ]
        self.statistics: list[Any] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for chain in self.all:
            chain.stop()

    def run_to(self, draws: int, report: Callable[[float], None]) -> Posterior:
        """Go on until each chain has `draws`. `report` hears the share done, and may raise."""
        for chain in self.all:
            chain.allow(draws)
        self.statistics = []
        for chain in self.all:
            while (statistics := chain.statistics(draws)) is None:
                report(np.mean([c.steps for c in self.all]).item() / (self.tuning.warmup + draws))
            self.statistics.append(statistics)
        return self._posterior(draws)

    @property
    def gradients(self) -> int:
        return sum(chain.gradients for chain in self.all)

    @property
    def divergences(self) -> int:
        return sum(int(statistics.diverging.sum()) for statistics in self.statistics)

    def _posterior(self, draws: int) -> Posterior:
        shape = (len(self.all), draws)
        all_roots = np.array([chain.roots[:draws] for chain in self.all])
        effects, roots = {}, {}
        for index, level in enumerate(self.design.levels):
            first = np.empty(len(level.groups), int)
            first[level.group_of_cell] = first_columns(self.layout)[:, index]
            columns = first[:, None] + np.arange(level.terms)
            values = np.empty((*shape, *columns.shape, self.layout.emotions), np.float32)
            for chain, draw in np.ndindex(shape):
                values[chain, draw] = self.all[chain].effects[draw][columns]
            effects[level.name] = values
            if index:
                square = all_roots[:, :, index].reshape(*shape, 8, 8, -1)
                roots[level.name] = np.moveaxis(square[:, :, : level.terms, : level.terms], -1, 2)
        return Posterior(self.design, effects, roots)
