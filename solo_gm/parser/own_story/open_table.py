"""Reading what is asked for at the open table: a scene, a meeting, a Test or a fight."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind, Addition
from solo_gm.core.english import singular, with_article
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import bare, slug
from solo_gm.core.words import split_at_means, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.outings import starting
from solo_gm.engine.state import Outing
from solo_gm.engine.world.model import StoryRole
from solo_gm.parser.grammar import as_digits
from solo_gm.parser.own_story import framing
from solo_gm.parser.own_story.words import has, head, lists, person_called, pronoun_in
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import Situation
from solo_gm.rulebooks.options import MAX_FOES
from solo_gm.scenario.tags import Approach

MAX_SCENE, MAX_TRADE = 600, 40


def frame(kind: ActionKind, text: str, situation: Situation) -> Reading:
    """A new scene, or more of the present one."""
    if not any(letter.isalpha() for letter in text):
        raise Refusal(say("table.usage"), "scene")
    if len(text) > MAX_SCENE:
        raise Refusal(say("table.too_long", most=MAX_SCENE), "scene")
    details, people = framing.read(text, situation.stage.game.world)
    if kind is ActionKind.ESTABLISH:  # "the chest" is the locked chest that is there already
        here = [set(words_of(each.name)) for each in situation.stage.scene.things]
        new = [e for e in details.props if not any(set(words_of(e.name)) < name for name in here)]
        details = replace(details, props=tuple(new))
    command = f"scene {text}" if kind is ActionKind.FRAME else text
    return Reading(Action(kind, means=people, text=text, details=details), command)


def meet(who: str, situation: Situation) -> Reading:
    said = head(who).strip(" .!")
    if not re.match(r"(?i)(an?|some\w*|another)\b", said) and (
        known := person_called(said, situation.stage.game.world)
    ):
        return Reading(Action(ActionKind.MEET, known.id), f"meet {known.name}")
    trade = re.sub(r"(?i)^(an?|the|another|some|someone|somebody)\b ?(new$)?", "", said)
    if len(trade) > MAX_TRADE:
        raise Refusal(say("table.too_long", most=MAX_TRADE), "meet")
    trade = with_article(trade) if trade else ""
    action = Action(ActionKind.MEET, text=trade, details=Addition("", pronoun_in(trade)))
    return Reading(action, f"meet {trade}".strip())


def test(what: str, situation: Situation) -> Reading | None:
    """A Test of an approach. None if the words are for something else, as in "test the ice"."""
    words, means = split_at_means(words_of(what))
    named = situation.stage.rules.plans.terms.approaches
    approaches = [
        each
        for word in words[:2]
        for each in Approach
        if each in (word, named.get(word)) or word in lists("story")[f"test_{each}"]
    ]
    using = situation.entity(means) if means else None

    def reading(approach: Approach) -> Reading:
        ids, manner = ((using.id,), f" with {using.name}") if using else ((), "")
        action = Action(ActionKind.PLAN, option=Aim.TEST, means=ids, approach=approach)
        return Reading(action, f"test {approach}{manner}", label=approach.value)

    if approaches:
        return reading(approaches[0])
    if situation.stage.between_jobs and not situation.entity(words):
        raise AskBack(say("table.test_how"), [*map(reading, Approach)], "test")
    return None


def fight(what: str, situation: Situation, plainly: bool) -> Reading | None:
    """A fight with the rulebook's foes, with somebody named, or built to a grade.

    Unless it is `plainly` asked for, it is only with what the player has put in the scene.
    """
    stage, said = situation.stage, as_digits(what.casefold().strip(" .!").split())
    lexicon, at_the_table = stage.rules.lexicon, starting.current_outing(stage) is Outing.SCENE
    grade = next((each for each in lexicon.grades if each in said), "")
    words = [word for word in said if word not in (grade, "as", "fight", "encounter", "battle")]
    for plain, named in zip(("easy", "fair", "hard"), lexicon.grades, strict=False):
        if (left := words_of(" ".join(words))) and lists("story")[plain].issuperset(left):
            grade, words, what = named, [], named  # "fight something easy"
    here = situation.entity(words_of(" ".join(words))) if at_the_table else None
    if here and (here.kind is EntityKind.ALLY or not here.alive):
        return None
    if not (plainly or (here and here.id.startswith("thing:"))):
        return None
    name = here.name if here else ""
    bands = [_band(each.split(), lexicon.foes) for each in re.split(r",| and ", " ".join(words))]
    if here and not bands[0]:
        bands = [_band(words_of(name), lexicon.foes)]
    known = person_called(name or " ".join(words), stage.game.world)
    command = f"fight {what}".strip()
    if all(bands) and not grade and not known:
        kinds = tuple(kind for band in bands for kind in band)
        return Reading(Action(ActionKind.JOIN_BATTLE, means=kinds, text=name), command)
    if words_of(" ".join(words)) and not (at_the_table or known):
        return None
    count = int(words[0][:3]) if words and words[0].isdecimal() else 0
    name = known.name if known else name or _as_a_foe(what, grade)
    if count and not grade:
        return Reading(Action(ActionKind.JOIN_BATTLE, text=name, amount=count), command)
    own = stage.game.world.memory_of(known.id) if known else None
    fearsome = (own and own.role is StoryRole.ENEMY) or has(name, "fearsome")
    grade = grade or lexicon.grades[: 3 if fearsome else 2][-1]
    return Reading(
        Action(ActionKind.JOIN_BATTLE, known.id if known else "", grade, text=name), command
    )


def _band(words: list[str], kinds: Sequence[str]) -> list[str]:
    """The kind of each foe in words such as "2 goblings". Empty if they name none."""
    count = int(words[0][:3]) if words and words[0].isdecimal() else 1
    wanted = slug(" ".join(word for word in words_of(" ".join(words)) if not word.isdecimal()))
    forms = {wanted, slug(singular(wanted.replace("-", " ")))} - {""}
    exact = [kind for kind in kinds if kind in forms]
    ending = [kind for kind in kinds if any(f"-{kind}".endswith(f"-{form}") for form in forms)]
    described = [kind for kind in kinds if any(form.endswith(f"-{kind}") for form in forms)]
    return (exact or ending or described)[:1] * min(count or MAX_FOES + 1, MAX_FOES + 1)


def _as_a_foe(what: str, grade: str) -> str:
    """The name of a foe whom the rulebook lacks: "the dragon" of "a dragon", and "Grim" as is."""
    dropped = {grade, "as", "fight", "encounter", "battle"}
    words = [word for word in what.strip(" .!").split() if word.casefold() not in dropped]
    words = [
        w for w in words if w.casefold() not in lists("story")["determiners"] and not w.isdecimal()
    ]
    name = bare(" ".join(words))[:MAX_TRADE].strip()
    titled = what.casefold().startswith("the ")  # the Royal Taster
    return f"the {name}" if name[:1].islower() or titled else name
