"""What a companion says of themselves, and what they think should be done."""

from solo_gm.core.entities import WEAKEST, EntityKind
from solo_gm.core.events import Event
from solo_gm.core.text import listing
from solo_gm.engine.adventure import deeds
from solo_gm.engine.companions import stories
from solo_gm.engine.companions.model import TroubleState
from solo_gm.engine.companions.roster import Companion
from solo_gm.engine.people import talk
from solo_gm.engine.people.model import Matter
from solo_gm.engine.people.persona import settled_pick
from solo_gm.scenario.model import Deed, Exit


def answer(who: Companion, matter: Matter) -> list[Event]:
    """A companion's own answer on a matter. Empty if they have only a stock one."""
    member, story = who.member, stories.story_of(who)
    match matter:
        case Matter.SELF if story:
            owes = [who.says("owes", other=member.creditor)] if member.creditor else []
            return [stories.told(who, story.past), *owes]
        case Matter.MOOD:
            return [who.says("condition", member.condition, member.scores)]
        case Matter.WANT if story and story.trouble:
            if who.bond.trouble is TroubleState.SETTLED:
                return []
            posted = any(job.companion == who.person for job in who.stage.game.world.jobs)
            state = "posted" if posted else who.bond.trouble
            return [stories.told(who, story.trouble.told), who.says("trouble", state)]
        case Matter.HEROES:
            taste, words = stories.taste_of(who), stories.tastes().deeds
            likes, dislikes = (
                listing([words[deed] for deed in each]) for each in (taste.likes, taste.dislikes)
            )
            feeling = "warm" if who.attitude > 0 else "cool" if who.attitude < 0 else "even"
            return [who.says("tastes", feeling, likes, dislikes)]
        case Matter.WAY if ways := _ways(who):
            return [who.says("opinion", "way", settled_pick(ways, who.name).way)]
        case Matter.ADVICE | Matter.WAY:
            return opinion(who)
    return []


def opinion(who: Companion) -> list[Event]:
    """Which of the open choices they would take. It goes by taste, and knows no secrets."""
    stage = who.stage
    if stage.adventure.battle:
        party = stage.rules.heroes.entities(stage.game.party)
        foes = [each for each in party if each.kind is EntityKind.FOE]
        foes = [each for each in foes if WEAKEST in each.state] or foes
        return [who.says("opinion", "foe", settled_pick(foes, who.name).name)] if foes else []
    if stage.between_adventures:
        jobs = stage.game.world.jobs
        if own := next((job for job in jobs if job.companion == who.person), None):
            return [who.says("opinion", "own_job", own.title)]
        return [who.says("opinion", "job", settled_pick(jobs, who.name).title)] if jobs else []
    if stage.challenge:
        open_deeds = [each.deed for each in deeds.at_hand(stage) if each.settles]
        return _among(who, [each for each in open_deeds if not each.spell and not each.price])
    talking = stage.adventure.talking
    topics = [] if talking is None else [each.deed for each in talk.topics(stage, talking)]
    if said := _among(who, [each for each in topics if each.approach and not each.price]):
        return said
    ways = stage.ways_ahead()
    return [who.says("opinion", "way", settled_pick(ways, who.name).way)] if ways[1:] else []


def _ways(who: Companion) -> list[Exit]:
    stage = who.stage
    barred = stage.between_adventures or stage.challenge or stage.adventure.battle
    return [] if barred else stage.ways_ahead()


def _among(who: Companion, choices: list[Deed]) -> list[Event]:
    taste, words = stories.taste_of(who), stories.tastes().deeds
    liked = [each for each in choices if set(each.approach[:1]) & set(taste.likes)]
    disliked = [each for each in choices if set(each.approach[:1]) & set(taste.dislikes)]
    bearable = liked or [each for each in choices if each not in disliked]
    said: list[Event] = []
    if bearable:
        said.append(who.says("opinion", "deed", settled_pick(bearable, who.name).do))
    if disliked:
        said.append(who.says("opinion", "against", words[disliked[0].approach[0]]))
    return said
