import shlex

import pytest

from wordaxes.portable import command_of, for_windows, quoted


@pytest.mark.parametrize(
    ("word", "spelled"),
    [
        ("year=1945..1975", "year=1945..1975"),
        ("speaker=Ford,Carter", "'speaker=Ford,Carter'"),
        ("@home", "'@home'"),
        ("C:\\My texts", "'C:\\My texts'"),
        ("don't", '"don\'t"'),
        ("don’t", '"don’t"'),
        ("$5", "'$5'"),
    ],
)
def test_a_word_is_quoted_as_both_a_unix_shell_and_powershell_read_it(word, spelled):
    assert quoted(word) == spelled
    assert shlex.split(command_of(["wordaxes", word])) == ["wordaxes", word]


def test_a_name_that_windows_refuses_is_changed():
    names = ["aux.txt", "a: b?.txt", "end.", "auxiliary.txt"]
    assert list(map(for_windows, names)) == ["_aux.txt", "a_ b_.txt", "end_", "auxiliary.txt"]
