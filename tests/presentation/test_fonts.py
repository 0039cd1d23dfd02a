import pytest

from wordaxes.analysis.views.blocks import Plot
from wordaxes.analysis.views.plots import new_figure
from wordaxes.presentation import fonts, images

LABEL = "战争 · へいわ"


def draw():
    figure = new_figure(1)
    figure.suptitle(LABEL)
    return figure


def test_a_plot_takes_an_installed_font_for_chinese_and_japanese(caplog):
    if not (families := fonts.families_with("战へ")):
        pytest.skip("no font with Chinese and Japanese is installed")
    drawing = images.inline_svg(Plot("", draw))
    assert (drawing.warning, families[0] in drawing.svg) == ("", True)
    images.image_of(Plot("", draw), "pdf")
    assert not caplog.text


def test_with_no_such_font_it_warns(monkeypatch, caplog):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    drawing = images.inline_svg(Plot("", draw))
    assert LABEL in drawing.svg
    assert drawing.warning.startswith("No installed font has the letters '战争へいわ'")
    images.image_of(Plot("", draw), "png")
    assert drawing.warning in caplog.text
