"""What a person knows. It is worked out from the state, and names only what the heroes know of."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from solo_gm.core import dice
from solo_gm.core.entities import Entity, EntityKind, key_of, place_id
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event
from solo_gm.core.text import in_a_sentence, one_line
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.events import Told
from solo_gm.engine.people import attitudes, company
from solo_gm.engine.people.events import FactTold
from solo_gm.engine.people.model import Matter
from solo_gm.engine.people.persona import Persona, settled_pick
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows.model import Vow, VowPart
from solo_gm.engine.world.atlas import atlas
from solo_gm.scenario.model import Exit
from solo_gm.scenario.obstacles import Obstacle, obstacle_of
from solo_gm.scenario.rulings import judge, possible, rulings
from solo_gm.scenario.tags import Approach, ObstacleKind

_OPINIONS = ("likes", "dislikes", "puzzled")


@dataclass(frozen=True)
class Asked:
    stage: Stage
    who: Entity
    persona: Persona
    subject: Entity | None
    frank: bool  # they are friendly or cowed, and keep nothing back

    def fact(self, kind: str, detail: str = "", other: str = "", number: int = 0) -> list[Event]:
        about = self.subject.name if self.subject else ""
        return [FactTold(self.who.name, kind, about, detail, other, number, self.persona.many)]

    @property
    def is_local(self) -> bool:
        """Whether they know the ways about here. The heroes' own party does not."""
        met = any(each.id == self.who.id for each in self.stage.adventure.dealings.followers)
        return not self.stage.between_adventures and (met or self.who.kind is not EntityKind.ALLY)


def recall(asked: Asked, matter: Matter) -> list[Event]:
    """What they have to say on the matter. Empty if they do not know."""
    return _MATTERS[matter](asked)


def is_only_an_opinion(told: list[Event]) -> bool:
    """Whether it is the stock view of somebody, which anything written would improve on."""
    return all(isinstance(each, FactTold) and each.kind in _OPINIONS for each in told)


def _self(asked: Asked) -> list[Event]:
    if asked.persona.intro:
        return [Told(asked.stage.filled(asked.persona.intro))]
    stage = asked.stage
    place = stage.rules.town if stage.between_adventures else in_a_sentence(stage.scene.name)
    return asked.fact("companion" if asked.who.kind is EntityKind.ALLY else "self", place)


def _want(asked: Asked) -> list[Event]:
    """What they want, and the nature that it shows, unless that is no help at the obstacle."""
    nature, obstacle = asked.persona.nature, asked.stage.obstacle
    no_help = obstacle and (obstacle.hard or nature not in obstacle.traits)
    return asked.fact("want", asked.persona.want, "" if no_help else nature)


def _heroes(asked: Asked) -> list[Event]:
    world = asked.stage.game.world
    if (own := world.memory_of(asked.who.id)) and own.kind in ("friend", "grudge", "foe"):
        return asked.fact("shared_past", own.text, number=asked.who.attitude)
    if heard := world.of_kind("friend", "grudge", "foe"):
        return asked.fact("repute", heard[-1].text, world.name_of(heard[-1]), asked.who.attitude)
    return asked.fact("heroes", number=asked.who.attitude)


def _job(asked: Asked) -> list[Event]:
    stage = asked.stage
    if stage.between_adventures:
        return _news(asked)
    if attitudes.is_a_prisoner(stage, asked.who):
        return asked.fact("prisoner") + _danger(asked)
    if asked.who.name != company.patron(stage) and asked.who.kind is not EntityKind.ALLY:
        return []
    return asked.fact("job", " ".join(left)) if (left := goals(stage)) else []


def _pay(asked: Asked) -> list[Event]:
    stage, money = asked.stage, asked.stage.rules.plans.terms.money
    if asked.who.name != company.patron(stage):
        return []
    pay = {each.gain.get(money, "") for each in stage.scenario.endings.values() if each.success}
    sum_, *others = sorted(pay) or [""]
    bonus = stage.adventure.dealings.bonus
    if not money or pay == {""}:
        return asked.fact("unpaid", number=bonus)
    # Where the pay depends on how the job ends, a figure could turn out false.
    figure = "" if others else _in_words(sum_)
    return asked.fact("pay", figure and stage.rules.plans.loss(money, figure), number=bonus)


def _in_words(amount: str) -> str:
    """Dice as a person would quote them: their least and most. Empty for too many to count."""
    try:
        totals = [max(0, each) for each in dice.chances(amount)]
    except Refusal:
        return ""
    least, most = totals[0], totals[-1]
    return str(least) if least == most else say("people.between", least=least, most=most)


def _news(asked: Asked) -> list[Event]:
    stage, world = asked.stage, asked.stage.game.world
    heard = [asked.fact("work", job.title, job.blurb) for job in world.jobs]
    heard += [asked.fact("news", news.text) for news in world.of_kind("boon", "blight")]
    if not stage.between_adventures:
        clock = stage.scenario.clock
        late = 2 * stage.adventure.clock >= clock.size
        if settled_pick((True, False), asked.who.name) and (warning := _danger(asked)):
            return warning
        heard = heard or [asked.fact("late" if late else "early", clock.name)]
    return settled_pick(heard, asked.who.name) if heard else []


def _first_step(stage: Stage, arrives: Callable[[str], bool]) -> Exit | None:
    """The exit from here that starts the shortest way to a scene that will do."""
    ways = [way for way in stage.scene.exits if way.refusal or stage.holds(way.when)]
    frontier = deque((w, w.to) for w in ways if not stage.challenge or w.to in stage.adventure.seen)
    reached = {stage.adventure.scene}
    while frontier:
        first, key = frontier.popleft()
        if arrives(key):
            return first
        if key not in reached:
            reached.add(key)
            frontier += [(first, way.to) for way in stage.scenario.scenes[key].exits]
    return None


def _way_meant(asked: Asked) -> Exit | None:
    """The way to the place that is asked about, or else onward."""
    stage, subject = asked.stage, asked.subject
    if subject and subject.id == place_id(key_of(subject.id)):
        return _first_step(stage, lambda key: key == key_of(subject.id) != stage.adventure.scene)
    unseen = [key for key in stage.scenario.scenes if key not in stage.adventure.seen]
    return _first_step(stage, lambda key: key in unseen and not stage.scenario.scenes[key].wayside)


def _way(asked: Asked) -> list[Event]:
    if asked.subject and asked.subject.kind is not EntityKind.PLACE:
        return _about(asked)
    if asked.stage.challenge and not asked.subject:
        return _advice(asked)  # the ways on are not known until it is passed
    if not asked.is_local:
        return []
    if asked.subject and asked.subject.id == place_id(asked.stage.adventure.scene):
        return asked.fact("here")
    way = _way_meant(asked)
    return asked.fact("way", way.way, way.hint) if way else []


def _obstacle_in(stage: Stage, key: str) -> Obstacle | None:
    standing = (
        obstacle_of(each, stage.trial_meanings)
        for place, each in stage.present(stage.scenario.scenes[key].challenges)
        if not stage.is_done(f"{key}/challenges/{place}")
    )
    return next((each for each in standing if each.kind is not ObstacleKind.CHOICE), None)


def _knack(obstacle: Obstacle) -> str:
    """An approach that would have Advantage, or else one that could work."""
    ways = possible(obstacle)
    best = [each for each in ways if judge(obstacle, each).weakness]
    return next(iter(best + [each for each in obstacle.open_to if each in ways] + ways), "")


def _danger(asked: Asked) -> list[Event]:
    stage = asked.stage
    if asked.subject and asked.subject.kind is not EntityKind.PLACE:
        return _about(asked)
    if stage.obstacle and not asked.subject:
        return _advice(asked)
    if not asked.is_local or not (way := _way_meant(asked)):
        return []
    scene, obstacle = stage.scenario.scenes[way.to], _obstacle_in(stage, way.to)
    ambush = any(each.fight for each in scene.happenings) and way.to not in stage.adventure.seen
    if not (obstacle or ambush or way.to in stage.adventure.lurking):
        return asked.fact("safe", way.way)
    if asked.who.attitude < 0 and not asked.frank and way.to not in stage.adventure.seen:
        stage.adventure.dealings.misled[way.to] = asked.who.name
        return asked.fact("safe", way.way)
    told = asked.fact("danger", way.way, obstacle.kind if obstacle else "fight")
    if obstacle and not asked.frank:
        return told + asked.fact("holds_back")
    return told + (asked.fact("knack", _knack(obstacle)) if obstacle else [])


def _advice(asked: Asked) -> list[Event]:
    if obstacle := asked.stage.obstacle:
        own_guard = asked.who.name == obstacle.name
        return asked.fact("no_help") if own_guard else asked.fact("knack", _knack(obstacle))
    return (_danger(asked) if asked.is_local else []) or _job(asked)


def _looks(asked: Asked) -> list[Event]:
    subject = asked.subject
    return [*asked.fact("see"), Told(subject.look)] if subject and subject.look else _about(asked)


def _about(asked: Asked) -> list[Event]:
    subject, world = asked.subject, asked.stage.game.world
    if subject is None:
        return []
    memory = world.memory_of(subject.id)
    if lead := _lead(asked, subject):
        return lead
    if subject.kind is EntityKind.VOW:
        return []
    if memory and memory.kind == "met":
        return _person(asked, subject)
    if memory and memory.kind.startswith("own-"):
        # The player's own people and places are theirs to define, so only their words come back.
        heard = memory.text and settled_pick((True, False), asked.who.name, subject.id)
        return asked.fact("hearsay", memory.text) if heard else []
    match subject.kind:
        case EntityKind.PLACE if memory:
            return asked.fact("place_story", memory.text)
        case EntityKind.PLACE:
            ahead = key_of(subject.id) not in asked.stage.adventure.seen
            return _danger(asked) if ahead else _way(asked)
        case EntityKind.FACTION:
            return _faction(asked, subject)
        case EntityKind.OBSTACLE:
            return _advice(replace(asked, subject=None))
    return _person(asked, subject) if subject.alive else _thing(asked, subject)


def vow_of(stage: Stage, subject: Entity | None) -> Vow | None:
    """The vow, still to be achieved, whose subject or adversary this is."""
    vows = (each for each in stage.game.world.open_vows if not each.achieved)
    return next((v for v in vows if subject and subject.id in (v.id, v.person, v.adversary)), None)


def goals(stage: Stage) -> list[str]:
    """What there is to do now, as `quests` shows it."""
    present = [] if stage.between_adventures else stage.present(stage.scenario.goals)
    return [one_line(stage.filled(goal.text)) for _, goal in present]


def _informant(stage: Stage, vow: Vow) -> str:
    """Whom this job's goals name as the vow's lead, if anybody."""
    named = {one_line(say("vows.goal", villain=e, vow=vow.text)): e for e in stage.scenario.cast}
    return next((named[each] for each in goals(stage) if each in named), "")


def defiance(asked: Asked) -> list[Event]:
    """What a vow's adversary, or the one who is its lead, says when asked about it."""
    stage, who, subject = asked.stage, asked.who, asked.subject
    if not (subject and (vow := vow_of(stage, subject))) or entities.find(stage, subject.id):
        return []
    # Until the opening is over, a taunt could unmask them.
    unmasked = vow.opened or (stage.obstacle and stage.obstacle.name == who.name)
    if unmasked and vow.adversary and vow.adversary in (who.id, who.person):
        return asked.fact("taunt")
    return asked.fact("holds_out") + _next_step(asked) if who.name == _informant(stage, vow) else []


def _next_step(asked: Asked) -> list[Event]:
    return asked.fact("next_step", left[0]) if (left := goals(asked.stage)) else []


def _lead(asked: Asked, subject: Entity) -> list[Event]:
    """Where a vow's trail goes next, if the name is one of that vow's and is not here."""
    stage, vow = asked.stage, vow_of(asked.stage, subject)
    if not vow or entities.find(stage, subject.id) or asked.who.id == vow.person:
        return []
    if said := defiance(asked):
        return said
    if lead := stage.game.world.lead_of(vow):
        return asked.fact("lead", atlas(stage.rules.system).name_of(lead.country), lead.title)
    if stage.adventure.about != vow.id or stage.between_adventures:
        return asked.fact("unseen")
    if informant := _informant(stage, vow):
        return asked.fact("informant", other=informant) + _next_step(asked)
    # A patron, or anybody in the finale, may well have seen them.
    near = vow.next_part is VowPart.FINALE or asked.who.name == company.patron(stage)
    return asked.fact("lead_here" if near else "unseen") + _next_step(asked)


def _faction(asked: Asked, faction: Entity) -> list[Event]:
    world = asked.stage.game.world
    record = world.people.get(asked.who.id)
    # To own to a faction could unmask a villain, so only a patron does.
    theirs = (
        record and record.faction == faction.name and record.name == company.patron(asked.stage)
    )
    return asked.fact(
        "own_faction" if theirs else "faction", number=world.standing.get(faction.name, 0)
    )


def _person(asked: Asked, other: Entity) -> list[Event]:
    stage, world = asked.stage, asked.stage.game.world
    record, memory = world.people.get(other.id), world.memory_of(other.id)
    if other.name == asked.who.name:
        return _self(asked)
    if record and record.gone:
        return asked.fact("gone")
    if memory and memory.kind != "met":
        return asked.fact("person_story", memory.text, memory.kind)
    if stage.obstacle and other.name == stage.obstacle.name:
        return asked.fact("knack", _knack(stage.obstacle))
    if other.kind is EntityKind.ALLY:
        return asked.fact("your_friend")
    if not (entities.find(stage, other.id) or asked.is_local):
        return []
    # Any of the cast may be the villain, so nobody is warm or cold about them.
    opinions = _OPINIONS[-1:] if other.name in stage.scenario.cast else _OPINIONS
    opinion = asked.fact(settled_pick(opinions, asked.who.name, other.name))
    met_at = (
        in_a_sentence(stage.scenario.scenes[key].name)
        for key in stage.adventure.seen
        if key != stage.adventure.scene and not stage.between_adventures
        if any(
            each.name == other.name for _, each in stage.present(stage.scenario.scenes[key].people)
        )
    )
    place = "" if entities.find(stage, other.id) else next(met_at, "")
    return opinion + (asked.fact("found_at", place) if place else [])


def _thing(asked: Asked, thing: Entity) -> list[Event]:
    if asked.stage.obstacle and thing.name == asked.stage.obstacle.name:
        return _advice(replace(asked, subject=None))
    if thing.state:
        return asked.fact("thing_changed", sorted(thing.state)[0])
    return asked.fact("yours" if thing.kind is EntityKind.ITEM else "thing")


def _use(asked: Asked) -> list[Event]:
    """What a thing could do in a plan."""
    thing = asked.subject
    traits = thing.traits if thing and not (thing.alive or thing.state) else frozenset()
    uses = [each for each in Approach if traits & set(rulings().approaches[each].helped_by)]
    if not (thing and uses):
        return _about(asked)
    return asked.fact("thing_use", settled_pick(uses, asked.who.name, thing.id))


_MATTERS: dict[Matter, Callable[[Asked], list[Event]]] = {
    Matter.ABOUT: _about,
    Matter.LOOKS: _looks,
    Matter.WAY: _way,
    Matter.DANGER: _danger,
    Matter.USE: _use,
    Matter.SELF: _self,
    Matter.WANT: _want,
    Matter.FEAR: lambda asked: asked.fact("fear", asked.persona.fear),
    Matter.MOOD: lambda asked: asked.fact("mood", number=asked.who.attitude),
    Matter.HEROES: _heroes,
    Matter.JOB: _job,
    Matter.PAY: _pay,
    Matter.NEWS: _news,
    Matter.ADVICE: _advice,
}
