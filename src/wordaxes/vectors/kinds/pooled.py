"""Pools of related words, weighted as gradient axes are. None is dropped."""

from wordaxes.axes import Axes
from wordaxes.vectors.kinds import frequent, gradient, random
from wordaxes.vectors.kinds.kind import Materials


class Pooled(gradient.Gradient):
    name, example = "pooled", "pooled300"
    spellings = ("pooled{size}",)
    description = "groups of related words, each named by one of its members"
    look = "#8c1d40", "h"
    section = "pooled"
    baselines = (frequent.KIND, random.KIND)
    pools, pool_settings = True, ("min_similarity",)
    fitting_size = 0.1

    def pool(self, materials: Materials) -> Axes:
        from wordaxes.vectors.learning.pools import make_pools

        words = materials.teacher, materials.targets, materials.keep_and_drop
        least = materials.settings.min_similarity
        return make_pools(*words, materials.name.size, materials.seed, least)


KIND = Pooled()
