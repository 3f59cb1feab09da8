"""Help that fits the moment, the rules by topic, and a nudge for the player who is stuck."""

from collections.abc import Mapping

from solo_gm.campaign.position import Position
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.fuzzy import nearest_name
from solo_gm.core.offers import Heading
from solo_gm.core.questions import Panel
from solo_gm.core.text import capital, excerpt, listing, paragraphs
from solo_gm.core.words import tokens
from solo_gm.datafiles.help import topic_in
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.phases import Phase
from solo_gm.engine.state import Outing
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import hint_for, menu_lines, panel_lines
from solo_gm.rulebooks.data import topics

# What can be typed at any prompt, besides the commands about the game, and its shape.
_ASIDES = {
    "try": "try ANYTHING",
    "ask": "ask QUESTION",
    "note": "note TEXT",
    "roll": "roll DICE",
    "draw": "draw from TABLE",
    "shuffle": "shuffle TABLE",
    "add": "add ...",
    "set": "set SCORE N",
    "again": "again",
    "vow": "vow TEXT",
    "travel": "travel to PLACE",
    "visit": "visit PERSON",
    "scene": "scene TEXT",
    "meet": "meet [ROLE]",
    "test": "test APPROACH",
    "fight": "fight FOES",
    "end": "end scene",
    "rename": "rename X to Y",
    "tick": "tick CLOCK",
}
HELP_TOPICS = ("all", *_ASIDES)
# The commands worth knowing at each kind of moment.
_MOMENTS = {
    "question": "rules sheet undo quit",
    "fight": "hint why look sheet undo",
    "talk": "look ask inventory quests undo",
    "scene": "look try ask inventory sheet map quests hint note undo quit",
    "town": "vow travel visit scene map world sheet inventory add note quit",
    "table": "scene meet test fight ask roll add tick end note",
}


def _moment(now: Position) -> str:
    game = now.game
    if game.phase is Phase.FIGHT and not game.rolling:
        return "fight"
    if (
        game.rolling
        or now.content.rules.heroes.pending_question(game.party)
        or game.phase is Phase.EPILOGUE
    ):
        return "question"
    if game.adventure.outing is Outing.SCENE and not game.at_leisure:
        return "table"
    return "town" if game.at_leisure else "talk" if game.phase is Phase.TALK else "scene"


def show_help(now: Position, words: str, commands: Mapping[str, tuple[str, str]]) -> list[Line]:
    asides = {name: (shape, say(f"help.about_{name}")) for name, shape in _ASIDES.items()}
    about, wanted, own = {**asides, **commands}, words.casefold(), now.content.rules.display.help
    if wanted in about:
        return panel_lines(Panel(rows=[list(about[wanted])]))
    if wanted == "all":
        rows = [*(row for each in own.values() for row in each), *about.values()]
        return panel_lines(Panel(say("help.title"), rows=[*map(list, dict.fromkeys(rows))]))
    moment = _moment(now)
    rows = [*own.get(moment, ()), *(about[name] for name in _MOMENTS[moment].split())]
    return [
        Line(Kind.NOTICE, say(f"help.during_{moment}")),
        *panel_lines(Panel(rows=list(map(list, rows)))),
        Line(Kind.NOTICE, say("help.more")),
        *menu_lines(now.question),
    ]


def rules(now: Position, words: str) -> list[Line]:
    known = topics(now.content.rules.system)
    names = [key.replace("-", " ") for key in known]
    if not words:
        return [
            Line(Kind.TITLE, f"{now.content.rules.title}\trules TOPIC"),
            Line(Kind.ROW, ", ".join(names)),
        ]
    if not (key := topic_in(tokens(words), known)):
        every = [*names, *(name for topic in known.values() for name in topic.aka)]
        near = nearest_name(words, every)
        mend = say("commands.did_you_mean", topic=near) if near else say("commands.list_topics")
        raise Refusal(
            say("commands.no_such_rule", topic=excerpt(words), suggestion=mend), f"rules {words}"
        )
    topic = known[key]
    return [
        Line(Kind.TITLE, capital(key.replace("-", " "))),
        *(Line(Kind.PROSE, text) for text in paragraphs(topic.text)),
        *(
            Line(Kind.PROSE, say("commands.house_rule", text=text))
            for text in paragraphs(topic.house)
        ),
    ]


def hint(now: Position) -> list[Line]:
    """Advice on what to do next, drawn only from what the player can see."""
    if advice := now.content.rules.fights.advice(now.game.party):
        return [
            Line(Kind.NOTICE, line.text) for line in now.narrator().narrate([advice[1].facts()])
        ]
    menu, said = now.question.menu, []
    if tested := [offer for offer in menu if offer.risk.chance is not None]:
        best = max(tested, key=lambda offer: offer.risk.chance or 0)
        said.append(
            say("commands.best_chance", move=best.label, terms=hint_for(best, now.question.clock))
        )
    if _moment(now) in ("scene", "talk"):
        goals = [now.stage.filled(g.text) for _, g in now.stage.present(now.stage.scenario.goals)]
        here = [
            each
            for each in entities.here(now.stage)
            if each.look and each.kind not in (EntityKind.ITEM, EntityKind.OBSTACLE)
        ]
        ahead = [o.label for o in now.question.offers if o.heading is Heading.NEW]
        said = [*goals[:1], *said]
        if here:
            said.append(
                say("commands.free_looks", things=listing([s.name for s in here[:5]], "or"))
            )
        if ahead:
            said.append(say("commands.yet_to", moves=listing(ahead, "or")))
    return [Line(Kind.NOTICE, " ".join(said) or say("commands.no_hint"))]
