"""Binary particle swarm optimisation over masks with a fixed number of ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from wordaxes.arrays import Flags, Floats

Masks = Flags


class Objective(Protocol):
    maximise: bool

    def __call__(self, masks: Masks) -> Floats:
        """The fitness of each row of `masks`."""


@dataclass(frozen=True)
class Swarm:
    particles: int
    iterations: int
    inertia: float
    c1: float
    c2: float
    max_velocity: float
    # Stop after this many iterations with no better mask, or at this fitness.
    patience: int | None = None
    target: float | None = None


@dataclass(frozen=True)
class SwarmOutcome:
    mask: Masks
    # The best fitness of the starting masks, and then after each iteration.
    history: list[float]
    # The setting that ended the search: iterations, patience or target.
    stopped_by: str


def draw_masks(velocity: Floats, size: int, random: np.random.Generator) -> Masks:
    """Draw in each row the `size` largest of velocity plus logistic noise.

    The paper sets a bit with probability sigmoid(v), which is when v + noise > 0. Moving that
    threshold until `size` bits pass meets its constraint with no repair step.
    """
    keys = velocity + random.logistic(size=velocity.shape)
    masks = np.zeros(velocity.shape, bool)
    np.put_along_axis(masks, np.argpartition(-keys, size - 1)[:, :size], True, axis=1)
    return masks


def search(
    objective: Objective,
    columns: int,
    size: int,
    swarm: Swarm,
    random: np.random.Generator,
    report: Callable[[int, float], None] = lambda iteration, fitness: None,
    kept: Sequence[int] = (),
) -> SwarmOutcome:
    """Every mask holds the `kept` columns."""
    pinned = np.where(np.isin(np.arange(columns), kept), np.inf, 0)
    sign = 1 if objective.maximise else -1
    velocity = np.zeros((swarm.particles, columns))
    own_best = np.zeros(velocity.shape, bool)
    own_score = np.full(swarm.particles, -np.inf)
    history: list[float] = []
    while True:
        masks = draw_masks(velocity + pinned, size, random)
        scores = sign * objective(masks)
        better = scores > own_score
        own_best[better], own_score[better] = masks[better], scores[better]
        best = own_best[own_score.argmax()]
        history.append(sign * float(own_score.max()))
        report(len(history) - 1, history[-1])
        if reason := _reason_to_stop(history, swarm, sign):
            return SwarmOutcome(best, history, reason)
        position = masks.astype(np.int8)
        velocity *= swarm.inertia
        velocity += swarm.c1 * random.random(velocity.shape) * (own_best - position)
        velocity += swarm.c2 * random.random(velocity.shape) * (best - position)
        velocity.clip(-swarm.max_velocity, swarm.max_velocity, out=velocity)


def _reason_to_stop(history: list[float], swarm: Swarm, sign: int) -> str | None:
    done = len(history) - 1
    if swarm.target is not None and sign * history[-1] >= sign * swarm.target:
        return "target"
    if swarm.patience and done >= swarm.patience and history[-1] == history[-1 - swarm.patience]:
        return "patience"
    return "iterations" if done >= swarm.iterations else None
