"""Installed fonts for the letters that matplotlib's own lacks, such as those of Chinese."""

from contextlib import suppress


def families_with(letters: str) -> list[str]:
    """A few families that have between them all of the letters that any has."""
    from matplotlib import font_manager
    from matplotlib.ft2font import FT2Font

    wanted, covered = set(map(ord, letters)), {}
    # matplotlib's own list of fonts is as old as its first use.
    for path in sorted(font_manager.findSystemFonts()):
        with suppress(OSError, RuntimeError):
            font = FT2Font(path)
            codes = {code for code in wanted if font.get_char_index(code)}
            if codes and font.scalable and "LastResort" not in font.family_name.replace(" ", ""):
                if all(known.fname != path for known in font_manager.fontManager.ttflist):
                    font_manager.fontManager.addfont(path)
                covered[font.family_name] = codes
    families = []
    for family in sorted(covered, key=lambda name: (-len(covered[name]), "Sans" not in name)):
        if wanted & covered[family]:
            families.append(family)
            wanted -= covered[family]
    return families
