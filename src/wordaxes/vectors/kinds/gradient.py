"""Single contexts, chosen and weighted by gradient descent."""

from collections.abc import Collection

from wordaxes.axes import Axes
from wordaxes.vectors.kinds import frequent, full_smoothed, random
from wordaxes.vectors.kinds.kind import Kind, Materials


class Gradient(Kind):
    name, example = "gradient", "gradient500"
    spellings: tuple[str, ...] = ("gradient{size}",)
    description = "single contexts, chosen and weighted so as to agree with the teacher"
    look = "#56b4e9", "X"
    seeded = learns = True
    section = "gradient"
    needs = ("teacher",)
    baselines: tuple[Kind, ...] = (frequent.KIND, random.KIND, full_smoothed.KIND)

    def choose(self, materials: Materials) -> Axes:
        from wordaxes.vectors.learning.descent import learn_weights

        size = materials.name.size
        kept, steps = materials.keep_and_drop.kept_within(size), materials.settings.steps
        matrix = materials.values(), materials.targets, materials.columns
        return learn_weights(*matrix, materials.teacher, kept, size, steps, materials.seed)

    def fitted_on(self, materials: Materials) -> Collection[str]:
        from wordaxes.vectors.selection.sizes import learned_from

        return learned_from(list(materials.targets))


KIND = Gradient()
