"""A simulated player who tries everything that the rules allow, and never overrules them."""

from collections.abc import Sequence

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Question
from solo_gm.core.streams import Stream, Streams
from solo_gm.engine import step
from solo_gm.engine.stage import Stage
from solo_gm.parser import reader
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation
from solo_gm.rulebooks.fable.magic.spells import SPELLS
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town.wares import WARES, Tier
from solo_gm.simulation.players import careful

_OWN_IDEAS = ("try to hide", "try to scout ahead", "try to intimidate them", "try to bribe them")
_COVETED = [key for key, ware in WARES.items() if ware.tier is Tier.COVETED]
_RARER = [key for key, ware in WARES.items() if ware.tier is Tier.RARER]
_SPARE = 4  # STAMINA
_NEEDS = [spell.needs for spell in SPELLS.values() if spell.needs]


def curious(stage: Stage, asked: Question, whim: Streams) -> Offer:
    """Careful enough to get on, but picks fights, and one move in four is a whim."""
    party, battle = stage.game.party, stage.adventure.battle
    offers = [
        each for each in asked.offers if each.kind not in (ActionKind.ABANDON, ActionKind.RESTART)
    ]
    if stage.adventure.plan or (stage.rules.heroes.pending_question(party) and not battle):
        if "eel wrangling" in asked.prompt and _one_in(2, whim):
            return _line("choose magic, eel wrangling, sneak", stage, asked)
        prizes = [o for o in asked.menu if o.noun == "a prestigious item" and _one_in(2, whim)]
        return whim.pick(Stream.PLAYER, prizes or asked.choices)
    if idea := _own_idea(stage, asked, whim):
        return idea
    if stage.game.at_leisure and not battle:
        jobs = [each for each in offers if each.verb == "begin"]
        written = [each for each in jobs if each.aka == "job"]
        return _errand(stage, offers, whim) or whim.pick(Stream.PLAYER, written or jobs)
    bold = [o for o in asked.menu if o.verb in ("attack", "rest", "use")]
    bold += [o for o in asked.menu if o.risk.chance and stage.adventure.facing is not None]
    if bold and _one_in(2, whim):
        return whim.pick(Stream.PLAYER, bold)
    return _any(offers, whim) if _one_in(4, whim) else careful(stage, asked, whim)


def _one_in(odds: int, whim: Streams) -> bool:
    return whim.die(odds, Stream.PLAYER) == 1


def _any(offers: Sequence[Offer], whim: Streams) -> Offer:
    """Each verb is as likely as the next, however many offers it has."""
    verb = whim.pick(Stream.PLAYER, list(dict.fromkeys(each.verb for each in offers)))
    return whim.pick(Stream.PLAYER, [each for each in offers if each.verb == verb])


def _errand(stage: Stage, offers: Sequence[Offer], whim: Streams) -> Offer | None:
    party = stage.game.party
    errands = [each for each in offers if each.verb != "begin"]
    if isinstance(party, FableParty):
        errands = _shopping(party, stage.game.streams.seed, errands, whim)
    return _any(errands, whim) if errands and not _one_in(12, whim) else None


def _shopping(party: FableParty, seed: int, errands: list[Offer], whim: Streams) -> list[Offer]:
    """A third of campaigns save up for coveted things, a third for rarer, and a third pay off."""

    def buying(keys: Sequence[str]) -> list[Offer]:
        wanted = [f"buy {WARES[key].name}" for key in keys if key not in party.pack]
        return [each for each in errands if each.command in wanted]

    def doing(*verbs: str) -> list[Offer]:
        return [each for each in errands if each.verb in verbs and each.kind is not ActionKind.OPEN]

    if wishes := (_COVETED, _RARER, [])[seed % 3]:
        token = [
            each for each in doing("pay") if each.action.amount == 1 and party.lead.neglect > 1
        ]
        upkeep = doing("eat", "feed", "rest", "sell" * (wishes is _COVETED))
        return buying(wishes) or token[:1] or upkeep
    if _one_in(3, whim):
        return [each for each in errands if each.verb != "sell"]
    needs = buying(_NEEDS) if any(hero.casts for hero in party.living) else []
    return doing("eat", "feed", "rest") + needs + doing("pay")[:1] or buying(list(WARES))


def _own_idea(stage: Stage, asked: Question, whim: Streams) -> Offer | None:
    """A line that no offer lists: a spell from memory, a plan or a stunt."""
    party, foes = (
        stage.game.party,
        [e.name for e in stage.rules.heroes.entities(stage.game.party) if e.kind is EntityKind.FOE],
    )
    verbs = [form.verb for form in asked.forms]
    if "recolour" in verbs and _one_in(8, whim):
        line = "recolour the arrow green"
    elif "cast" in verbs and isinstance(party, FableParty) and _one_in(_shyness(party), whim):
        ready = [name for name, spell in SPELLS.items() if spell.needs in ("", *party.pack)]
        line = "cast " + whim.pick(Stream.PLAYER, [*SPELLS, "ZAP"] if _one_in(2, whim) else ready)
        line += f" at {whim.pick(Stream.PLAYER, foes)}" if foes and not _one_in(3, whim) else ""
    elif _one_in(16, whim):
        line = whim.pick(Stream.PLAYER, _OWN_IDEAS)
    else:
        return None
    try:
        idea = _line(line, stage, asked)
        step.step(stage.game, idea.action, stage.content)
    except Refusal:
        return None
    return idea


def _shyness(party: FableParty) -> int:
    """The odds against casting. Outside a fight it is for those with STAMINA to spare."""
    fresh = any(hero.casts and hero.stamina.missing < _SPARE for hero in party.living)
    return 2 if party.fight else 4 if fresh else 40


def _line(line: str, stage: Stage, asked: Question) -> Offer:
    """A typed line, dressed as an offer."""
    read = reader.read(line, Situation(stage, asked))
    if not isinstance(read, Reading):
        raise Refusal("That plays nothing.")
    return Offer(read.action, lambda turn: None, read.command)
