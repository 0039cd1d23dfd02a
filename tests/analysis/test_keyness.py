"""Keyness on made-up novels, each with its own heroine."""

import random

import pytest
from searched import corpus_of, total

WOMEN, MEN = "id=f*", "id=m*"


@pytest.fixture(scope="module")
def novels(tmp_path_factory):
    draw, documents = random.Random(1), {}
    for name in (f"{sex}{number}" for sex in "fm" for number in range(12)):
        pronouns = ["She", "she", "she", "he"] if name[0] == "f" else ["she", "He", "he", "he"]
        documents[name] = []
        for _ in range(60):
            negation, verb = draw.choice(["n't", "n’t"]), draw.choice(["see", "hear", "meet"])
            place = draw.choice(["London/London/PROPN", "town/town/NOUN"])
            thing = f"w{draw.randrange(500)}"
            documents[name].append(
                f"{draw.choice(pronouns)} did+ {negation} {verb}/{verb}/VERB "
                f"Anna{name}/Anna{name}/PROPN in {place} {thing}/{thing}/NOUN"
            )
    return corpus_of(tmp_path_factory.mktemp("novels"), documents)


def test_a_pronoun_comes_before_any_one_novels_heroine(novels):
    table = novels.keyness(WOMEN, MEN, top=None)
    assert set(table.word[:2]) == {"she-o", "he-o"} == set(table.word[table.q < 0.05])
    assert not table.word[:40].str.startswith("anna").any()
    assert table.q.is_monotonic_increasing


def test_too_few_novels_are_not_led_by_their_heroines_either(novels):
    assert set(novels.keyness("id=f1,f2,f3", "id=m1,m2,m3").word[:2]) == {"she-o", "he-o"}


def test_a_word_of_another_class_has_the_lines_that_it_counts(novels):
    table = novels.keyness(WOMEN, MEN, top=None, word_class="other").set_index("word")
    assert set(table.index) == {"she-o", "he-o", "did-o", "n't-o", "in-o"}
    assert table.count_a["n't-o"] == 12 * 60
    for word, count in table.count_a.items():
        assert total(novels, word, WOMEN) == count


def test_words_may_be_chosen_by_class_by_being_names_and_by_spread(novels):
    def words(**which):
        return set(novels.keyness(WOMEN, MEN, top=None, **which).word)

    assert words(word_class="verb") == {"see-v", "hear-v", "meet-v"}
    names = words() - words(names=False)
    assert (len(names), "london-n" in names) == (25, True)
    assert words(word_class="noun", min_documents=20) == {"london-n", "town-n"}
