"""The names of axes, such as `vote5` and `bpso-500-OF1-seed2`, and what each one says."""

import re
from dataclasses import dataclass, replace

OBJECTIVES = ("OF1", "OF2", "OF2n")
LEARNED = ("gradient", "pooled")
RANDOM_DRAWS = 10
# The paper's vote5 keeps about this share of its contexts.
VOTED_SHARE = 0.3
EXAMPLES = (
    "pooled300, gradient500, full, vote5, voted1500, frequent500, random500, random500-seed2, "
    "frequent-vote5, random-vote5 and bpso-500-OF1-seed1"
)
COUNT = r"[1-9][0-9]{0,8}"
SEED = r"(?:0|[1-9][0-9]{0,9})"
_SEED = rf"(?:-seed(?P<seed>{SEED}))?"
_FORMS = (
    r"(?P<method>full|full-smoothed)",
    rf"(?P<method>vote)(?P<threshold>{COUNT})",
    rf"(?P<method>voted|frequent)(?P<size>{COUNT})",
    rf"(?P<method>frequent)-vote(?P<threshold>{COUNT})",
    rf"(?P<method>random|gradient|pooled)(?P<size>{COUNT}){_SEED}",
    rf"(?P<method>random)-vote(?P<threshold>{COUNT}){_SEED}",
    rf"(?P<method>bpso)-(?P<size>{COUNT})-(?P<objective>{'|'.join(OBJECTIVES)}){_SEED}",
)
# Any name of axes, as one pattern with no groups.
AXES = "|".join(re.sub(r"\?P<\w+>", "?:", form) for form in _FORMS)


@dataclass(frozen=True)
class AxesName:
    method: str
    # How many axes: `size`, or as many as have `threshold` votes. `full` has neither.
    size: int = 0
    threshold: int = 0
    objective: str = ""
    seed: int | None = None

    def __str__(self) -> str:
        seed = "" if self.seed is None else f"-seed{self.seed}"
        if self.method == "bpso":
            return f"bpso-{self.size}-{self.objective}{seed}"
        if self.threshold and self.method != "vote":
            return f"{self.method}-vote{self.threshold}{seed}"
        return f"{self.method}{self.threshold or self.size or ''}{seed}"

    @property
    def needs_votes(self) -> bool:
        return self.method == "voted" or self.threshold > 0

    @property
    def is_learned(self) -> bool:
        return self.method in LEARNED

    @property
    def section(self) -> str:
        """The section of the config that says how its counts are weighted."""
        if self.method == "full-smoothed":
            return "gradient"
        return self.method if self.is_learned else "weighting"

    def seeded(self) -> "AxesName":
        """With the seed spelled out, if the method has one."""
        unsaid = self.method in ("random", "bpso", *LEARNED) and self.seed is None
        return replace(self, seed=1) if unsaid else self

    def baselines(self) -> list["AxesName"]:
        """The frequent and the random axes of the same size, for a method that searches.

        Gradient axes are also held against all contexts at their own weighting.
        """
        if self.method not in ("vote", "voted", "bpso", *LEARNED):
            return []
        sized = [AxesName(method, self.size, self.threshold) for method in ("frequent", "random")]
        return sized + [AxesName("full-smoothed")] * (self.method == "gradient")

    def draws(self) -> list["AxesName"]:
        """What a row of scores averages: random axes with no seed stand for ten draws."""
        if self.method != "random" or self.seed is not None:
            return [self]
        return [replace(self, seed=seed) for seed in range(1, RANDOM_DRAWS + 1)]


def parse_axes(name: str) -> AxesName:
    for form in _FORMS:
        if found := re.fullmatch(form, name):
            said = found.groupdict()
            return AxesName(
                method=said["method"],
                size=int(said.get("size", 0)),
                threshold=int(said.get("threshold", 0)),
                objective=said.get("objective", ""),
                seed=int(said["seed"]) if said.get("seed") else None,
            )
    raise ValueError(f"{name} names no axes. Examples are {EXAMPLES}.")


def parse_model(name: str) -> tuple[str, AxesName]:
    """`SD-vote5` as its matrix and its axes."""
    matrix, _, axes = name.partition("-")
    return matrix, parse_axes(axes)
