"""Choosing the jobs on offer, and turning the one that is taken into an adventure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from solo_gm.core.entities import EntityId
from solo_gm.engine.companions import troubles
from solo_gm.engine.companions.roster import Companion
from solo_gm.engine.player_tools import feeds
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import OPEN_TABLE
from solo_gm.engine.world import casting, factions, memory, visits
from solo_gm.engine.world.model import OldEnemy, PostedJob, World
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
RECENT = 29  # jobs, within which a plot comes no more often than it has twists
TWISTS = 2


def has_a_board(stage: Stage) -> bool:
    return stage.content.setup.scenario != OPEN_TABLE


def authored(stage: Stage) -> list[Scenario]:
    """The written adventures on offer, highest level first. Only a repeatable one comes twice."""
    game = stage.game
    return sorted(
        (
            scenario
            for key, scenario in stage.scenarios.items()
            if has_a_board(stage) and (scenario.repeatable or key not in game.played)
            if scenario.level <= game.level and stage.holds(scenario.when)
            if scenario.repeatable or scenario.when or game.level <= scenario.level + OUTGROWN
        ),
        key=lambda scenario: (scenario.repeatable, -scenario.level),
    )[: ON_OFFER - 1]


def post(stage: Stage) -> None:
    """Fills the job board, with no two of one shape. An old enemy, if due, is behind the first."""
    world, pieces = stage.game.world, stage.newest_pieces()
    count = ON_OFFER - len(authored(stage))
    world.jobs = []
    if not has_a_board(stage):
        return
    finales = [key for key in pieces.plots if shape_of(key) == FINALE]
    if finales and not world.finale_won and pieces.plot(finales[0]).level <= stage.game.level:
        world.jobs.append(offer(stage, finales))
    due = troubles.due(stage)
    own = [_trouble(stage, *due)] if due and all(due[1] != e.plot for e in world.leads) else []
    # A trouble never takes the last place, which an old enemy may need.
    while len(world.jobs) < max(1, count - len(own)):
        shapes = {FINALE, *(shape_of(job.plot) for job in world.jobs + own)}
        plots = [key for key in free_plots(stage) if shape_of(key) not in shapes]
        if not plots:
            break
        enemy = None if world.jobs else _enemy(stage)
        world.jobs.append(offer(stage, plots, enemy=enemy) if enemy else _new_job(stage, plots))
    sponsor = stage.rules.downtime.sponsor(stage.game.party)
    if world.jobs and sponsor and sponsor.has_work and sponsor.kind in pieces.lore.pay:
        world.jobs[-1].sponsored = True
    world.jobs += own


def free_plots(stage: Stage) -> list[str]:
    """The plots that are not on offer, and have a twist that has not been played lately."""
    world, pieces = stage.game.world, stage.newest_pieces()
    posted = [job.plot for job in (*world.jobs, *world.leads)]
    free = [key for key in pieces.plots if key not in posted and shape_of(key) != FINALE]
    return [key for key in free if world.recent_plots.count(key) < TWISTS] or free


def _new_job(stage: Stage, plots: Sequence[str]) -> PostedJob:
    """Makes a job. One on each board involves the faction whose aim is furthest on."""
    world, lore = stage.game.world, stage.newest_pieces().lore
    faction = "" if any(job.pitch for job in world.jobs) else factions.most_pressing(stage)
    if not faction:
        patron = casting.patron(stage)
        return offer(stage, plots, cast={"patron": patron} if patron else {})
    role = "villain" if faction in lore.villain_factions else "patron"
    cast, home = {role: new_person(stage, [faction])}, factions.home_of(stage, faction)
    job = offer(stage, plots, home, cast=cast)
    job.pitch = factions.pitch(faction, against=role == "villain")
    return job


def _trouble(stage: Stage, who: Companion, plot: str) -> PostedJob:
    """A companion's trouble as a job. The same villain is behind it each time, while they live."""
    known = stage.game.world.people.get(who.bond.villain)
    job = offer(stage, [plot], cast={"villain": known.figure()} if known and not known.gone else {})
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
    cast: Mapping[str, Figure] | None = None,
    words: Mapping[str, str] | None = None,
    known_villain: bool = False,
    above_ground: bool = False,
) -> PostedJob:
    """A job from one of the plots, with any people and words that are settled already."""
    world, pieces, deck = stage.game.world, stage.newest_pieces(), deck_for(stage)
    given = {**(cast or {}), **({"villain": enemy.who} if enemy else {})}
    any_villain = not (known_villain or "villain" in given)
    key = deck.draw_such("plot", plots, lambda k: any_villain or pieces.plot(k).villain == "known")
    # Even if it is not taken, so that the board keeps changing.
    record_picks(world.used, deck.picks)
    if shape_of(key) == FINALE:
        given["villain"] = _nemesis(stage)
    countries = [country] if country else pieces.countries
    country = deck.draw_such(
        "country", countries, lambda k: not (above_ground and pieces.country(k).underground)
    )
    job = make_job(pieces, key, country, deck, names_taken(stage), given, words)
    ids = {role: figure.id for role, figure in job.cast.items()}
    old = OldEnemy(enemy.kind, enemy.deed, enemy.scar, enemy.finery) if enemy else None
    return PostedJob(key, country, job.title, job.blurb, job.rumour, ids, job.words, job.picks, old)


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


def deck_for(stage: Stage) -> Deck:
    world = stage.game.world
    return Deck(
        stage.turn.streams, world.used, own_name=feeds.names(stage), new_id=world.add_person
    )


def names_taken(stage: Stage) -> list[str]:
    return [*stage.game.world.names, *stage.rules.heroes.living(stage.game.party)]


def new_person(stage: Stage, among: Sequence[str] = (), pronoun: str = "") -> Figure:
    """Makes somebody up from the lore, in one of those factions, and gives them a record."""
    return deck_for(stage).figure(stage.newest_pieces().lore, names_taken(stage), among, pronoun)


def new_villain(stage: Stage) -> EntityId:
    return new_person(stage, stage.newest_pieces().lore.villain_factions).id


def _nemesis(stage: Stage) -> Figure:
    world = stage.game.world
    if not world.nemesis or world.people[world.nemesis].gone:
        world.nemesis = new_villain(stage)
    return world.people[world.nemesis].figure()


def _enemy(stage: Stage) -> Recall | None:
    """The old enemy to put behind a job, if one is due.

    Only a rulebook with a finale to generate has a nemesis. Nobody comes twice running. Any other
    foe is behind one offer, and if that is passed over can only come in person.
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
    busy = {world.nemesis, *world.spoken_for}
    loose = [f for f in foes if world.people[f.person].pronoun and f.person not in busy]
    past = memory.most_pressing(stage, loose)
    if past is None:
        return None
    past.offered = True
    return memory.as_recall(world, past)


def is_withdrawn(stage: Stage, job: PostedJob) -> bool:
    """Whether it was posted by an earlier release, from pieces that this one lacks."""
    pieces = stage.newest_pieces()
    return not pieces.has_plot(job.plot) or job.country not in pieces.countries


def take(stage: Stage, posted: PostedJob, dress: Callable[[Job], None] | None = None) -> Scenario:
    """Generates the adventure. `dress` may first add to the job."""
    world, pieces, deck = stage.game.world, stage.newest_pieces(), deck_for(stage)
    job = _brief(world, posted)
    if dress:
        dress(job)
    fill_in(pieces, job, deck, names_taken(stage))  # its plot may have grown since it was posted
    record_picks(world.used, job.picks * PLAYED)
    if any(recall.kind.startswith("nemesis") for recall in job.recalls):
        world.nemesis_met, world.nemesis_offered = world.nemesis_met + 1, None
    sponsor = sponsor_of(stage, posted)
    finder = [Recall(sponsor.kind, Figure(sponsor.name))] if sponsor else []
    finder += troubles.take_up(stage, posted)
    brought = factions.ambush(stage, job.country) + casting.brought_in(stage, job)
    job = replace(job, recalls=job.recalls + finder + brought, visits=visits.before(stage, job))
    job.difficulty, job.level = stage.difficulty, stage.game.level
    job.heroes = len(stage.rules.heroes.living(stage.game.party))
    places = {each.name: memory.as_recall(world, each) for each in world.of_kind("place")}
    scenario = generate(pieces, job, deck, names_taken(stage), places)
    record_picks(world.used, deck.picks)
    world.jobs, world.recent_plots = [], [*world.recent_plots, job.plot][-RECENT:]
    return scenario
