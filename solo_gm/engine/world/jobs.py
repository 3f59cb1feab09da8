"""Choosing the jobs on offer, and turning the one that is taken into an adventure."""

from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.entities import EntityId
from solo_gm.core.streams import Stream
from solo_gm.engine.companions import troubles
from solo_gm.engine.companions.roster import Companion
from solo_gm.engine.player_tools import feeds
from solo_gm.engine.stage import Stage
from solo_gm.engine.world import memory, visits
from solo_gm.engine.world.model import PEOPLE, STEPS, OldEnemy, PostedJob, World
from solo_gm.rulebooks.terms import Sponsor
from solo_gm.scenario.generator.assemble import generate
from solo_gm.scenario.generator.brief import Figure, Job, Recall
from solo_gm.scenario.generator.deck import Deck, record_picks
from solo_gm.scenario.generator.jobs import fill_in, make_job
from solo_gm.scenario.generator.pieces import shape_of
from solo_gm.scenario.model import Scenario

ON_OFFER = 3
OUTGROWN = 4  # levels, after which an authored adventure is no longer worth offering
PLAYED = 4  # how many times being offered counts the same as being played once
FINALE = "finale"
NEMESIS_LEVELS = (2, 4, 7)  # from which each of the meetings before the finale is on offer
NEMESIS_REST = 2  # boards with no nemesis, after a job of theirs is passed over
RENOWN = 2  # the standing, either way, at which a faction takes an interest


def authored(stage: Stage) -> list[Scenario]:
    """The latest first. Won or lost, what has happened in this world stays happened."""
    game = stage.game
    return sorted(
        (
            scenario
            for key, scenario in stage.scenarios.items()
            if scenario.repeatable or key not in game.played
            if scenario.level <= game.level and stage.holds(scenario.when)
            if scenario.repeatable or scenario.when or game.level <= scenario.level + OUTGROWN
        ),
        key=lambda scenario: (scenario.repeatable, -scenario.level),
    )[: ON_OFFER - 1]


def post(stage: Stage) -> None:
    """No two of one shape. An old enemy is behind the first, if one is due."""
    world, pieces = stage.game.world, stage.newest_pieces()
    count = ON_OFFER - len(authored(stage))
    world.jobs = []
    finales = [key for key in pieces.plots if shape_of(key) == FINALE]
    if finales and not world.finale_won and pieces.plot(finales[0]).level <= stage.game.level:
        world.jobs.append(offer(stage, finales))
    own = [_trouble(stage, *due)] if (due := troubles.due(stage)) else []
    # A trouble never takes the last place, which an old enemy may need.
    while len(world.jobs) < max(1, count - len(own)):
        shapes = {FINALE, *(shape_of(job.plot) for job in world.jobs + own)}
        plots = [key for key in pieces.plots if shape_of(key) not in shapes]
        if not plots:
            break
        world.jobs.append(offer(stage, plots, enemy=None if world.jobs else _enemy(stage)))
    sponsor = stage.rules.downtime.sponsor(stage.game.party)
    if world.jobs and sponsor and sponsor.has_work and sponsor.kind in pieces.lore.pay:
        world.jobs[-1].sponsored = True
    world.jobs += own


def _trouble(stage: Stage, who: Companion, plot: str) -> PostedJob:
    """A companion's trouble as a job. The same villain is behind it each time, while they live."""
    known = stage.game.world.people.get(who.bond.villain)
    job = offer(stage, [plot], villain=known.figure() if known and not known.gone else None)
    job.companion, who.bond.villain = who.person, job.cast["villain"]
    return job


def sponsor_of(stage: Stage, job: PostedJob) -> Sponsor | None:
    """Who found the job. It is looked up late, as a new hero may name theirs after the posting."""
    return stage.rules.downtime.sponsor(stage.game.party) if job.sponsored else None


def offer(
    stage: Stage,
    plots: Sequence[str],
    country: str = "",
    enemy: Recall | None = None,
    villain: Figure | None = None,
) -> PostedJob:
    world, pieces = stage.game.world, stage.newest_pieces()
    deck = _deck(stage)
    if enemy:
        plots = [key for key in plots if pieces.plot(key).villain == "known"]
    key = deck.draw("plot", plots)
    # Even if it is not taken, so that the board keeps changing.
    record_picks(world.used, deck.picks)
    villain = _nemesis(stage) if shape_of(key) == FINALE else enemy.who if enemy else villain
    country = deck.draw("country", [country] if country else pieces.countries)
    job = make_job(pieces, key, country, deck, _taken(stage), villain)
    cast = {role: figure.id for role, figure in job.cast.items()}
    old = OldEnemy(enemy.kind, enemy.deed, enemy.scar, enemy.finery) if enemy else None
    return PostedJob(
        key, country, job.title, job.blurb, job.rumour, cast, job.words, job.picks, old
    )


def _brief(world: World, posted: PostedJob) -> Job:
    """A posted job as the generator takes it, with its people as they are now."""
    cast = {role: world.people[who].figure() for role, who in posted.cast.items()}
    told = posted.title, posted.blurb, posted.rumour
    job = Job(posted.plot, posted.country, *told, cast, dict(posted.words), posted.picks)
    if enemy := posted.enemy:
        if enemy.kind == "foe":
            cast["villain"] = memory.in_full(world.people[posted.cast["villain"]])
        job.recalls.append(
            Recall(enemy.kind, cast["villain"], enemy.deed, enemy.scar, enemy.finery)
        )
    return job


def _deck(stage: Stage) -> Deck:
    world = stage.game.world
    return Deck(
        stage.turn.streams, world.used, own_name=feeds.names(stage), new_id=world.add_person
    )


def _taken(stage: Stage) -> list[str]:
    return [*stage.game.world.names, *stage.rules.heroes.living(stage.game.party)]


def new_person(stage: Stage, factions: Sequence[str] = ()) -> Figure:
    """Makes somebody up from the lore, and gives them a record."""
    return _deck(stage).figure(stage.newest_pieces().lore, _taken(stage), factions)


def _new_villain(stage: Stage) -> EntityId:
    return new_person(stage, stage.newest_pieces().lore.villain_factions).id


def _nemesis(stage: Stage) -> Figure:
    world = stage.game.world
    world.nemesis = world.nemesis or _new_villain(stage)
    return world.people[world.nemesis].figure()


def _enemy(stage: Stage) -> Recall | None:
    """Only a rulebook with a finale to generate has a nemesis. Nobody comes twice running.

    Any other foe is behind one offer, and if that is passed over can only come in person.
    """
    world, met, now = stage.game.world, stage.game.world.nemesis_met, stage.game.adventures_ended
    just_met = [each for each in world.of_kind("foe") if each.born == now]
    has_arc = FINALE in map(shape_of, stage.newest_pieces().plots) and not world.finale_won
    if has_arc and met < len(NEMESIS_LEVELS) and stage.game.level >= NEMESIS_LEVELS[met]:
        who = _nemesis(stage)
        past = world.memory_of(who.id)
        resting = world.nemesis_offered in range(now - NEMESIS_REST, now)
        if past not in just_met and not resting:
            world.nemesis_offered, kind = now, f"nemesis-{met + 1}"
            return (
                replace(memory.as_recall(world, past, kind), who=who) if past else Recall(kind, who)
            )
    foes = [each for each in world.of_kind("foe") if not each.offered and each not in just_met]
    loose = [f for f in foes if world.people[f.person].pronoun and f.person != world.nemesis]
    past = memory.most_pressing(stage, loose)
    if past is None:
        return None
    past.offered = True
    return memory.as_recall(world, past)


def is_withdrawn(stage: Stage, job: PostedJob) -> bool:
    """Whether it was posted by an earlier release, from pieces that this one lacks."""
    pieces = stage.newest_pieces()
    return job.plot not in pieces.plots or job.country not in pieces.countries


def take(stage: Stage, posted: PostedJob) -> Scenario:
    world, pieces, deck = stage.game.world, stage.newest_pieces(), _deck(stage)
    job = _brief(world, posted)
    fill_in(pieces, job, deck, _taken(stage))  # its plot may have grown since it was posted
    record_picks(world.used, job.picks * PLAYED)
    if any(recall.kind.startswith("nemesis") for recall in job.recalls):
        world.nemesis_met, world.nemesis_offered = world.nemesis_met + 1, None
    sponsor = sponsor_of(stage, posted)
    finder = [Recall(sponsor.kind, Figure(sponsor.name))] if sponsor else []
    finder += troubles.take_up(stage, posted)
    brought = _own(stage) + _threads(stage) + _cameos(stage, job) + feeds.places(stage)
    job = replace(job, recalls=job.recalls + finder + brought, visits=visits.before(stage, job))
    places = {each.name: memory.as_recall(world, each) for each in world.of_kind("place")}
    scenario = generate(pieces, job, deck, _taken(stage), places)
    record_picks(world.used, deck.picks)
    world.jobs = []
    return scenario


def _cameos(stage: Stage, job: Job) -> list[Recall]:
    """Somebody whom the heroes have affected."""
    world = stage.game.world
    busy = [world.nemesis, *(figure.id for figure in job.cast.values())]
    people = [each for each in world.of_kind(*PEOPLE) if each.person not in busy]
    cameos = []
    noted = [name for name, standing in world.standing.items() if abs(standing) >= RENOWN]
    if noted and (not people or stage.turn.streams.die(4, Stream.ORACLE) == 1):
        faction = stage.turn.streams.pick(Stream.ORACLE, noted)
        friendly = world.standing[faction] > 0
        cameos.append(Recall("faction-friend" if friendly else "faction-foe", Figure(faction)))
    elif past := memory.most_pressing(stage, people):
        cameos.append(memory.as_recall(world, past, "ambush" if past.kind == "foe" else ""))
    return cameos


def _own(stage: Stage) -> list[Recall]:
    """A person and a place that the player has just added, or now and then an older one."""
    world = stage.game.world
    own = world.of_kind("own-person", "own-place")
    newest = {each.kind: each for each in own if not each.recalled}
    if newest:
        kinds = {"own-person": "own-person-met"}
        return [memory.as_recall(world, each, kinds.get(kind, "")) for kind, each in newest.items()]
    older = memory.most_pressing(stage, own)
    due = older and stage.turn.streams.die(3, Stream.ORACLE) == 1
    return [memory.as_recall(world, older)] if older and due else []


def _threads(stage: Stage) -> list[Recall]:
    """The oldest thread takes a step. One whose answer is waiting does not hold up the rest."""
    threads, last = stage.game.world.of_kind("own-thread"), len(STEPS) - 1
    moving = [each for each in threads if each.recalled < last][:1]
    waiting = [each for each in threads if each.recalled == last and each.culprit][:1]
    for thread in moving:
        if thread.recalled and not thread.culprit:
            thread.culprit = _new_villain(stage)
    return [
        memory.as_recall(stage.game.world, each, STEPS[each.recalled]) for each in moving + waiting
    ]
