import pytest

from solo_gm.core.english import (
    base_forms,
    is_plural_name,
    past_tense,
    plural,
    singular,
    stem,
    with_article,
)
from solo_gm.core.text import counted
from solo_gm.narration.templates import FILTERS
from solo_gm.tables.notation import CHANGES

ARTICLES = """
an apple, a pear, an Owl, a yak, an élan, an "old" friend, a rhythm, a house, a honeycomb,
an hour, an hourglass, an honest man, an honour, an heir, a one-eyed troll, a once-proud king,
an onerous task, a European, a ewe, a eulogy, a unicorn, a uniform, a unique ring, a union,
a unanimous vote, a used map, a usurper, a utensil, a ukulele, an uninvited guest, an unarmed man,
an unimportant clerk, an unidentified body, an unused door, an umbrella, an ugly duck, an urn,
an usher, an upended cart, an utter fool, an NPC, an FBI agent, an HTML page, an MP, an X, a GM,
a UFO, a U-boat, an x-ray, a d6, a SKILL test, a LUCK test, a RAT, a SPY, an ORC, an 8, an 80,
an 800-pound ape, an 8th, an 11, an 11th, an 18, an 11,000-year sleep, a 1, a 7, a 110, a 180
"""
PLURALS = [
    *(("coin", "coins"), ("torch", "torches"), ("fox", "foxes"), ("boss", "bosses")),
    *(("harpy", "harpies"), ("key", "keys"), ("horse", "horses"), ("wolf", "wolves")),
    *(("hero", "heroes"), ("human", "humans"), ("woman", "women"), ("sheep", "sheep")),
]


@pytest.mark.parametrize("rule", [with_article, FILTERS["a"], CHANGES["a"]])
def test_the_article_goes_by_the_sound_in_wording_and_in_tables(rule):
    wanted = " ".join(ARTICLES.split()).split(", ")
    assert [rule(each.partition(" ")[2]) for each in wanted] == wanted


@pytest.mark.parametrize(("one", "many"), PLURALS)
def test_plural_and_singular_undo_each_other(one, many):
    assert (plural(one), singular(many), singular(one)) == (many, one, one)


def test_a_phrase_is_made_plural_at_its_noun():
    phrases = ["bag of salt", "Grey Wolf", "half-elf", "man of straw"]
    assert list(map(plural, phrases)) == [
        "bags of salt",
        "Grey Wolves",
        "half-elves",
        "men of straw",
    ]
    assert [counted(n, "entry") for n in range(3)] == ["0 entries", "1 entry", "2 entries"]


def test_a_compound_of_man_takes_men_and_a_chance_ending_does_not():
    men = ["scorched doorman", "Washerwoman", "watchman of the gate"]
    assert list(map(plural, men)) == ["scorched doormen", "Washerwomen", "watchmen of the gate"]
    others = ["human", "half-human", "subhuman", "goblin shaman", "talisman", "caiman", "Roman"]
    assert list(map(plural, others)) == [f"{each}s" for each in others]


def test_a_name_is_plural_by_its_noun_unless_it_is_somebodys_own():
    many = ["the bailiffs", "the leechwives", "the old men", "the Sisters of Mercy", "your aunts"]
    one = ["Mother Lights", "Evens", "the Abbess", "the Captain of Bowls", "the man in chains"]
    assert list(filter(is_plural_name, many + one)) == many


def test_the_past_tense():
    verbs = ["bake bread", "carry", "play", "walk"]
    assert list(map(past_tense, verbs)) == ["baked bread", "carried", "played", "walked"]


@pytest.mark.parametrize(
    "family",
    [
        "move moves moved moving",
        "stab stabs stabbed stabbing",
        "carry carries carried carrying",
        "torch torches",
        "press presses pressed",
        "corner corners cornered",
        "knife knives",
    ],
)
def test_inflections_lead_back_to_their_word(family):
    word, *inflections = family.split()
    assert all(word in base_forms(each) and stem(each) == stem(word) for each in inflections)


def test_a_stem_joins_derived_words_and_keeps_others_apart():
    assert stem("darkness") == stem("darkly") == stem("darkest") == stem("dark")
    assert stem("happily") == stem("happy")
    assert len({stem(word) for word in ("stair", "stain", "stake", "ring", "red", "is")}) == 6
