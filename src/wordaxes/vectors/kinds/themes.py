"""Themes: graded groups of words, with what they have in common discounted."""

from wordaxes.axes import Axes
from wordaxes.vectors.kinds import frequent, full_smoothed, random
from wordaxes.vectors.kinds.kind import Kind, Materials


class Themes(Kind):
    name, example = "themes", "themes300"
    spellings = ("themes{size}", "themes")
    description = (
        "groups of related words, each labelled by three of them, with a word in several groups "
        "counted for those that its neighbours suggest"
    )
    look = "#117733", "*"
    section = "themes"
    needs = ("teacher",)
    baselines = (frequent.KIND, random.KIND, full_smoothed.KIND)
    learns = pools = shares = shrinks = takes_background = True

    def pool(self, materials: Materials) -> Axes:
        from wordaxes.vectors.learning.themes import make_themes

        words = materials.teacher, materials.targets, materials.keep_and_drop
        own = materials.own_teacher if materials.has("own_teacher") else None
        return make_themes(*words, materials.name.size, own)

    def choose(self, materials: Materials) -> Axes:
        from wordaxes.vectors.weighting.discount import with_overlaps

        return with_overlaps(materials.pools, materials.values(), materials.settings.discount)


KIND = Themes()
