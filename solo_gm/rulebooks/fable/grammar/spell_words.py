"""Reading a spell, its target and what is spent on it. No spell's name is finished or mended."""

import re
from collections.abc import Sequence

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityId
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.text import listing
from solo_gm.core.words import all_words_match, split_at_means, tokens, words_of
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.implied import implied
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.rulebooks.fable.combat.turn_order import acting_hero
from solo_gm.rulebooks.fable.heroes.hero import LUCK
from solo_gm.rulebooks.fable.magic import spell_menu
from solo_gm.rulebooks.fable.magic.spells import SPELLS, SpellName, SpellTarget
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty

_CHATTER = ("ooc", "npc", "lol", "omg", "wtf")
_FILLER = ("spell", "a", "the", "my", "her", "his", "one")
_SPELL_LENGTH = 3


def read(line: str, clauses: Sequence[Clause], situation: Situation) -> Reading | None:
    if casting := next((each for each in clauses if "cast" in each.senses), None):
        return _cast(casting, line, situation)
    if clauses and (name := _in_capitals(line, situation)):
        return _cast(implied("cast", tokens(line[name.start() :])), line, situation)
    return None


def _in_capitals(line: str, situation: Situation) -> re.Match[str] | None:
    """A spell's name on its own, which needs no verb. "RUN" is only somebody shouting."""
    name = re.search(r"\b[A-Z]{3}\b", line)
    word = name[0].casefold() if name else ""
    shouted = line.isupper() and (len(line) > _SPELL_LENGTH or vocabulary().has(word))
    offers = (each for each in situation.question.offers if each.kind is ActionKind.CAST)
    offered = any(each.action.option == word.upper() for each in offers)
    ordinary = word in _CHATTER or (word in situation.known and not offered)
    return None if shouted or ordinary else name


def _cast(clause: Clause, line: str, situation: Situation) -> Reading:
    """Read a line that casts a spell.

    In a fight a wrong name costs the action, so one that looks like a slip is asked about.
    """
    words = [word for word in clause.rest if word not in _FILLER]
    if not words or words[0] not in clause.content or situation.entity(words[:1]):
        raise Refusal(say("magic.which_spell"), "cast")
    spelt = [word.casefold() for word in line.split() if word in list(SpellName)]
    name, *rest = words if words[0].upper() in list(SpellName) else spelt[:1] + words
    meant = len(name) == _SPELL_LENGTH or name.upper() in line.split()
    # The target may have come before the name, as in "heal Edric with DOC".
    earlier = None if rest else situation.entity(tokens(line))
    aimed = f"on {earlier.name}" if earlier and earlier.alive else situation.spelt_out(rest)
    command = f"cast {name if meant else name.upper()} {aimed}".strip()
    with understood_as(command):
        reading = Reading(spell_action(name, tokens(aimed), situation.party), command)
    if not meant:
        raise AskBack(say("magic.three_letters"), [reading], command)
    return reading


def spell_action(name: str, words: list[str], party: FableParty) -> Action:
    """The action that casts a spell. Words after "with" that name nothing to spend are ignored."""
    if name.upper() not in list(SpellName):
        return Action(ActionKind.CAST, text=name)
    spell, (whom, means) = SpellName(name.upper()), split_at_means(words)
    caster = spell_menu.caster_among(
        [acting_hero(party, party.fight)] if party.fight else party.living
    )
    sources = (*(caster.special_skills if caster else ()), LUCK)
    spend = tuple(
        each for each in sources if means and all_words_match(words_of(each), " ".join(means))
    )
    target = _target(party, SPELLS[spell].aim, whom)
    return Action(ActionKind.CAST, target, spell.value, spend=spend)


def _target(party: FableParty, aim: SpellTarget, words: list[str]) -> EntityId:
    targets = spell_menu.targets(party, aim)
    no_target = {
        SpellTarget.HERO: ("me", "myself", "self"),
        SpellTarget.FOE_OR_NOBODY: ("behind", "door", "exit", "way"),
    }
    if not targets or (aim in no_target and (not words or words[0] in no_target[aim])):
        return ""
    found = [each for each in targets if all_words_match(words, each.name)]
    found = [each for each in found if words == words_of(each.name)] or found
    if len(found) != 1:
        whom = listing([each.name for each in found or targets], "or")
        raise Refusal(say("magic.on_whom", whom=whom))
    return party.id_of(found[0])
