"""Moving a vow on at the end of an adventure, and what its finale leaves in the world."""

from dataclasses import replace

from solo_gm.core.entities import keepsake_id
from solo_gm.core.streams import Stream
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import outcomes
from solo_gm.engine.events import ThingChanged, Told
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.model import CARRIED, ThingRecord
from solo_gm.engine.vows import leads, telling
from solo_gm.engine.vows.events import VowMoved
from solo_gm.engine.vows.model import FINALES, Vow, VowKind, VowPart, VowTrait
from solo_gm.engine.world.model import MAX_OWN, OWN, StoryRole
from solo_gm.scenario.generator.filling import fill
from solo_gm.scenario.model import Outcome

ABANDONED = "abandoned"  # the key of having given the adventure up
A_FAIR_TRY = 3  # places seen, from which that counts as losing it


def end_adventure(stage: Stage, success: bool) -> None:
    """Moves a vow on after its own adventure, an authored one, or the one it was sworn in."""
    adventure, vow = stage.adventure, stage.game.world.vow(stage.adventure.about)
    if vow and adventure.part is VowPart.FINALE:
        _finale(stage, vow, success)
    elif stage.is_done(ABANDONED) and len(adventure.seen) < A_FAIR_TRY:
        return  # or giving up at the door would be the quickest way to a finale
    elif vow and adventure.part and vow.is_open:
        vow.opened = True
        _advance(stage, vow, setback=not success)
    elif not adventure.part and (vow or not stage.game.script):
        by_the_way(stage, vow)


def by_the_way(stage: Stage, preferred: Vow | None = None) -> None:
    """Moves one vow by a step that was not its own, or else gives a hint of it."""
    vows = sorted(stage.game.world.open_vows, key=lambda vow: vow is not preferred)
    if not stage.rules.heroes.living(stage.game.party):
        return
    if vow := next((each for each in vows if each.has_a_step_to_spare), None):
        _advance(stage, vow, setback=False)
    elif vow := next((each for each in vows if each.next_part), None):
        telling.tell(stage, vow, "hints")


def _advance(stage: Stage, vow: Vow, setback: bool) -> None:
    vow.step += 1
    vow.setbacks += setback
    if vow.opened:
        leads.drop(stage, vow)
    posted = leads.post(stage)
    telling.tell(stage, vow, "setbacks" if setback else "leads")
    if vow.next_part is VowPart.FINALE and stage.rules.heroes.living(stage.game.party):
        _reverse(stage, vow)
    _log(stage, vow, setback)
    for each in posted:
        leads.announce(stage, each)


def _reverse(stage: Stage, vow: Vow) -> None:
    leads.draw_a_reversal(stage, vow)
    if trail := telling.trail_of(stage, vow):
        reversal, slots = trail.reversals[vow.reversal], telling.slots_of(stage, vow)
        told, vow.twist = (fill({"text": e}, slots)["text"] for e in (reversal.text, reversal.note))
        stage.turn.log(Told(stage.filled(told)))


def _finale(stage: Stage, vow: Vow, success: bool) -> None:
    vow.finales += 1
    if success:
        vow.step = vow.steps
        _apply_achievement(stage, vow)
    else:
        vow.setbacks += 1
    if vow.is_open:
        _log(stage, vow, setback=not success)


def _log(stage: Stage, vow: Vow, setback: bool) -> None:
    spent = not vow.achieved and vow.finales >= FINALES
    stage.turn.log(VowMoved(vow.text, vow.step, vow.steps, setback, vow.achieved, spent))


def _apply_achievement(stage: Stage, vow: Vow) -> None:
    """Brings home whoever was sought, hands over what was recovered, and maps what was built."""
    game, world = stage.game, stage.game.world
    if vow.kind is VowKind.FIND:
        set_free(stage, vow)
    elif vow.kind is VowKind.RECOVER and len(records.carried(game)) < records.MOST_CARRIED:
        name, look = telling.token_of(vow), say("vows.recovered_look")
        game.things = [each for each in game.things if each.id != keepsake_id(name)]
        traits = records.traits_of(name)
        game.things.append(ThingRecord(keepsake_id(name), name, CARRIED, look=look, traits=traits))
        stage.turn.log(ThingChanged(name, "recovered"))
    elif vow.kind is VowKind.BUILD and len(world.of_kind(*OWN)) < MAX_OWN:
        place = world.memory_called(vow.subject) or world.add_memory(
            "own-place", say("vows.built"), game.adventures_ended, name=vow.subject
        )
        place.role, place.country = StoryRole.HOME, stage.scenario.country


def set_free(stage: Stage, vow: Vow) -> None:
    """Whoever was missing is so no longer."""
    world = stage.game.world
    if (own := world.memory_of(vow.person)) and own.role is StoryRole.MISSING:
        own.role = StoryRole.KIN if VowTrait.KIN in vow.traits else StoryRole.FRIEND
        world.people[own.person] = replace(world.people[own.person], attitude=2)


def come_home(stage: Stage) -> None:
    """Now and then, something that a vow achieved is felt in town."""
    world = stage.game.world
    done = [vow for vow in world.vows if vow.achieved and vow.id != stage.adventure.about]
    if not done or stage.turn.streams.die(2, Stream.ORACLE) == 2:
        return
    vow = stage.turn.streams.pick(Stream.ORACLE, done)
    trail, lost = telling.trail_of(stage, vow), vow.person and world.people[vow.person].gone
    if (
        trail
        and not lost
        and (news := telling.draw(stage, vow, "afterwards", trail.afterwards, {}))
    ):
        outcomes.apply(stage, Outcome.model_validate(news))
