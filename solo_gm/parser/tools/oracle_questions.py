"""Reading a question for the oracle: its odds, its topic and whom it is about."""

from collections.abc import Iterable

from solo_gm.core.actions import Action, ActionKind, OracleQuery, OracleTopic
from solo_gm.core.entities import Entity, EntityId, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import slug
from solo_gm.core.words import all_words_match, tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.player_tools import oracle
from solo_gm.engine.stage import Stage
from solo_gm.tables.odds import Odds


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The table of sparks for each kind of open question.
_OPEN_ENDED = {
    **dict.fromkeys(("how many", "how much"), "how-many"),
    **dict.fromkeys(("how long", "how old"), "when"),
    **dict.fromkeys(("whose", "whom"), "who"),
    **{word: word for word in ("who", "what", "where", "when", "why", "how")},
    "which": "what",
}
_GRAMMAR = _words(
    "is was do does did can isn aren don doesn we me us it this that still now any really"
)
_NOT = _words("not no t never")
_HERE = _words("here there near nearby around present see")
_HAVE = _words("have carry carrying got own")
_OF_PEOPLE = {
    **dict.fromkeys(("alive", "living"), OracleTopic.ALIVE),
    "dead": OracleTopic.DEAD,
    **dict.fromkeys(("friend", "friendly"), OracleTopic.FRIEND),
    **dict.fromkeys(("enemy", "grudge"), OracleTopic.ENEMY),
}
_WEATHER = {
    **dict.fromkeys(("rain", "raining", "rainy"), "rain"),
    **dict.fromkeys(("mist", "misty", "foggy"), "mist"),
    **{"windy": "wind", "hot": "heat", "cold": "cold", "sunny": "clear"},
}
# Whatever the subject, so that being refused tells the player nothing.
_PRYING = _words(
    "secret secrets secretly hide hides hiding hidden trap traps trapped ambush lie lies lying "
    "liar truth honest trust trustworthy guilty innocent culprit traitor betray villain thief "
    "steal stole stolen murder murderer killer weakness treasure twist plot plotting"
)


def read(text: str, stage: Stage) -> Action:
    """The question may have its odds first, as in "likely is the door locked?"."""
    first, _, rest = text.partition(" ")
    stated = first.lower().rstrip(":,")
    odds, question = (Odds(stated), rest) if stated in list(Odds) else (Odds.EVEN, text)
    if not slug(question):
        raise Refusal(say("tools.empty_question"))
    opening, key = tokens(question)[:2], " ".join(words_of(question)) or slug(question)
    spark = _OPEN_ENDED.get(" ".join(opening)) or _OPEN_ENDED.get(opening[0], "")
    # Until the heroes have set out, the game knows nothing and has nothing to hide.
    words = [w for w in words_of(question) if w not in _GRAMMAR] if stage.adventure.scene else []
    plain = [word for word in words if word not in _NOT]
    if spark:
        # "Where is she?" is answered by "Is she here?". Nothing else that is open has been settled.
        plain = [*plain[1:], "here"] if plain[:1] == ["where"] else []
    prying = not _PRYING.isdisjoint(words)
    topic, target, option = _topic([] if prying else plain, stage)
    prying = prying or any(_mentions(words, each) for each in oracle.secrets(stage))
    query = OracleQuery(key, odds.value, topic, spark, not _NOT.isdisjoint(words), prying)
    return Action(ActionKind.ORACLE, target, option, text=question, details=query)


def _topic(words: list[str], stage: Stage) -> tuple[OracleTopic, EntityId, str]:
    """What is asked, about whom or what, and for the weather which kind."""
    subject = [word for word in words if word not in {*_HERE, *_HAVE, *_OF_PEOPLE}]
    if len(subject) == 1 and subject[0] in _WEATHER:
        return OracleTopic.WEATHER, "", _WEATHER[subject[0]]
    if not subject:
        return OracleTopic.OTHER, "", ""
    found = [each for each in oracle.subjects(stage) if all_words_match(subject, each.name)]
    where = OracleTopic.OTHER if _HERE.isdisjoint(words) else OracleTopic.PRESENT
    person = _first(e for e in found if e.kind in (EntityKind.PERSON, EntityKind.ALLY))
    if gone := _first(each for each in found if oracle.GONE in each.state):
        return where, gone, ""
    if not _HAVE.isdisjoint(words) and not person:
        return OracleTopic.CARRIED, _first(e for e in found if e.kind is EntityKind.ITEM), ""
    if person and (asked := next((_OF_PEOPLE[w] for w in words if w in _OF_PEOPLE), None)):
        return asked, person, ""
    return where, _first(found), ""


def _first(found: Iterable[Entity]) -> EntityId:
    return next((each.id for each in found), "")


def _mentions(words: list[str], entity: Entity) -> bool:
    return bool(name := set(words_of(entity.name))) and name <= set(words)
