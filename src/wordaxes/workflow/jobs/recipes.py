"""What a job is told of a model, so that it can read that model's `Materials`."""

from collections.abc import Mapping
from dataclasses import dataclass

from wordaxes.vectors.kinds.kind import KindSettings
from wordaxes.vectors.models.edits import ThemeEdits


@dataclass(frozen=True)
class Recipe:
    # The model's name. Its matrix is empty while the axes are only being pooled.
    matrix: str
    axes: str
    settings: KindSettings
    # The file of each value that another job makes.
    files: Mapping[str, str]
    # Where any axes lie that it has to keep, and what the user does to them.
    earlier: str
    edits: ThemeEdits
    # For a subset, the recipe of the whole corpus, whose axes it shares.
    whole: "Recipe | None" = None


def files_of(*recipes: Recipe) -> list[str]:
    """List the inputs of a job that reads these recipes."""
    wholes = [recipe.whole for recipe in recipes if recipe.whole]
    return sorted({file for recipe in [*recipes, *wholes] for file in recipe.files.values()})
