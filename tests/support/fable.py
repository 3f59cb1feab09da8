"""Quarrel + Fable heroes and fights with known scores."""

from solo_gm.core.actions import Action, ActionKind
from solo_gm.rulebooks.fable.grammar import spell_words
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Score, SpecialSkill
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.rulebook import RULES
from solo_gm.rulebooks.fable.town.wares import WARES
from solo_gm.rulebooks.terms import Encounter, Opponent, Surroundings
from support.dice import loaded

TOWN = Surroundings(at_camp=True, in_town=True, at_leisure=True)
CALM = Surroundings()


def hero(name="Maud", skill=7, stamina=17, luck=5, weapon="sword", relic=None, **skills):
    special = {tag: SpecialSkill(points, points, tag) for tag, points in skills.items()}
    scores = (skill, Score.full(stamina), Score.full(luck))
    relics = [relic] if relic else []
    return FableHero(name, *scores, [weapon], stamina, "Tallow", "for a pig", special, relics)


def party_of(*heroes, provisions=2, coins=0, **pack):
    heroes = list(heroes) or [hero()]
    return FableParty(heroes, provisions, len(heroes), coins, pack, prices=dict.fromkeys(WARES, 2))


def fight(party, *kinds, **options):
    """The heroes act first, and stand their ground."""
    encounter = Encounter([Opponent(kind) for kind in kinds], surprised=True, **options)
    RULES.fights.start(party, encounter, loaded())
    if not party.fight.round:
        act(party, "attack anyway")
    return party.fight.foes


def asked(party, place=CALM):
    return RULES.heroes.pending_question(party) or RULES.downtime.menu(party, place)


def offers(party, place=CALM):
    question = asked(party, place)
    on_sale = [offer for stall in question.submenus for offer in stall.offers]
    return {offer.command: offer for offer in question.offers + on_sale}


def commands(party, place=CALM):
    return list(offers(party, place))


def act(party, command, *faces, place=CALM):
    """Play a command with these dice, all of which must be used."""
    turn = loaded(*faces)
    verb, name, *words = [*command.lower().split(), ""]
    if offer := offers(party, place).get(command):
        offer.act(turn)
    else:
        if verb == "cast":
            action = spell_words.spell_action(name, list(filter(None, words)), party)
        else:
            action = Action(ActionKind.USE, text=command.split()[-1])
        {form.verb: form for form in asked(party, place).forms}[verb].act(action, turn)
    assert not turn.streams.faces
    return turn
