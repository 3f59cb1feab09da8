"""Reading a vow in the player's words: its kind, its subject and who stands in its way."""

import re

from solo_gm.core.actions import Action, ActionKind, VowTerms
from solo_gm.core.errors import Refusal
from solo_gm.core.words import tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.vows.model import Vow, VowKind, VowStatus, VowTrait
from solo_gm.engine.world.model import StoryRole, World
from solo_gm.parser.own_story.words import has, head, leading, person_called, pronoun_in
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.vocabulary import vocabulary

MAX_TEXT, MAX_NAME, MAX_LAST_WORD = 200, 60, 600
# The lists of verbs, each with its kind. Those of `kill` and `beat` take the adversary as object.
_VERBS = {kind.value: kind for kind in VowKind}
_VERBS |= {"kill": VowKind.AVENGE, "beat": VowKind.WIN, "become": VowKind.WIN, "marry": VowKind.WIN}
_AS_KIND = re.compile(rf"(?i),? as ({'|'.join(VowKind)})$")
_BY = re.compile(
    r"(?i),? (?:(?:who|which|that) (?:was|were|is|are|has been) (?:[\w']+ ){1,7}?"
    r"|(?:\w+ed|\w+en|held|slain|sold) (?:(?:off|away|captive|prisoner|hostage) )?)by "
)
_FROM = re.compile(r"(?i),? (?:from|off|on|upon|against|despite|in spite of|before) ")
# Where an oath goes on to something else: "and bring him home", "whatever it takes".
_AND_MORE = re.compile(
    r"(?i)(?:[;:!]|\.(?<!\b[a-z]\.)(?<!\b(?:st|mr|dr)\.)(?<!mrs\.)| [-\u2013\u2014]+) "
    r"|,? (?:and then|then|so that|so (?=i |we )|because|even if|even though|if it|or die|or i "
    r"|whatever|however|no matter|at any cost|at all costs|once and for all|one day|some day"
    r"|and (?=(?-i:[a-z]+ (?:him|her|them|it|me|us|my|our|his|their|the|an?|[A-Z]\w+))\b))"
)
_DEADLINE = re.compile(r"(?i),? (?:before|until|by next|within) ")
# "Get my ring back" is "get back my ring".
_PARTED = re.compile(r"(?i)^(bring|get|take|win|buy|steal|hunt|track) (.+?) (back|home|down)\b")
_QUESTION = re.compile(r"(?i)(who|what|why|where|when|how|whether|which|whose|if)\b")
_NAME = re.compile(r"(?:[A-Z][\w'.-]* ?)+(?:(?:of|the) (?:[A-Z][\w'-]* ?)+)?$")
# As in "the crooked tallyman Old Crabbe".
_BY_TRADE = re.compile(r"(?:the|that) (?:(?!of )[a-z'-]+ ){1,3}[A-Z]\w+(?: [A-Z]\w+)+")
_TO_YOU = {"my": "your", "our": "your", "me": "you", "us": "you", "i": "you", "we": "you"}
_TO_YOU |= {"mine": "yours", "myself": "yourself", "i am": "you are", "i was": "you were"}
_FIRST_PERSON = re.compile(rf"(?i)\b({'|'.join(sorted(_TO_YOU, key=len, reverse=True))})\b(?!')")


def _verb_and_rest(text: str) -> tuple[str, str]:
    """The list of verbs that the oath's first is in, and the words after it."""
    joined = leading(_PARTED.sub(r"\1 \3 \2", text), _VERBS)
    return joined if joined[0] else leading(text, _VERBS)


def kind_of(text: str) -> VowKind | None:
    """The kind that the words plainly give."""
    verbs, rest = _verb_and_rest(text)
    if verbs and rest:
        return _VERBS[verbs]
    return (
        VowKind.LEARN if _QUESTION.match(text) else VowKind.AVENGE if has(text, "revenge") else None
    )


def is_a_lifes_work(text: str, world: World) -> bool:
    """Whether a wish is one that no errand in town would satisfy."""
    verbs, rest = leading(text, _VERBS)
    if verbs == "find":
        return has(rest, "kin") or bool(person_called(rest, world))
    return bool(rest) and (verbs in ("avenge", "become", "marry") or has(text, "grand"))


def swear(text: str, world: World, otherwise: VowKind | None = None) -> Reading:
    """The vow. If its kind cannot be told, and there is no `otherwise`, the GM asks."""
    text, given = re.sub(r"(?i)^to ", "", text.strip(' .!?"')), None
    if found := _AS_KIND.search(text):
        text, given = text[: found.start()], VowKind(found[1].lower())
    if not any(letter.isalpha() for letter in text):
        raise Refusal(say("vows.usage"), "vow")
    if len(text) > MAX_TEXT:
        raise Refusal(say("vows.too_long", most=MAX_TEXT), "vow")
    if kind := given or kind_of(text) or otherwise:
        action = _action(text, kind, world, sure=bool(given))
        return Reading(action, f"vow {text} as {kind}" if given else f"vow {text}")
    readings = [
        Reading(_action(text, each, world, sure=True), f"vow {text} as {each}", label=each.value)
        for each in VowKind
    ]
    raise AskBack(say("vows.which_kind"), readings, f"vow {text}")


def _action(text: str, kind: VowKind, world: World, sure: bool) -> Action:
    verbs, rest = _verb_and_rest(text)
    first, *more = _AND_MORE.split(rest or text, maxsplit=1)
    subject, adversary = _split(first, verbs, kind, world)
    if more and not adversary:  # "and kill Captain Rook"
        harms, whom = leading(more[-1], _VERBS)
        adversary = somebody(whom, world) if harms in ("kill", "beat") else ""
    if not sure and kind in (VowKind.FIND, VowKind.RECOVER):
        kind = _sought(subject, kind, world)
    known = person_called(subject, world) if kind in (VowKind.FIND, VowKind.AVENGE) else None
    own = world.memory_of(known.id) if known else None
    # The killer of a father is no kin, though the bones of one are.
    itself = subject.partition(" of ")[0] if kind is VowKind.FIND else subject
    about = f"{itself} {head(own.text) if own else ''}"
    traits = {
        VowTrait.KIN: has(about, "kin"),
        VowTrait.UNPORTABLE: kind is VowKind.RECOVER and has(subject, "unportable"),
        VowTrait.WHO: kind is VowKind.LEARN and subject.casefold().startswith("who "),
    }
    if own and not adversary and (by := _BY.search(own.text)):
        adversary = somebody(own.text[by.end() :], world)
    name = known.name if known else _subject(subject, verbs, kind, asked=not (rest and verbs))
    adversary = adversary or _likely_adversary(kind, f"{name} {about}", world)
    pronoun = pronoun_in(about) if kind is VowKind.FIND else ""
    terms = VowTerms(name, adversary, pronoun, tuple(each for each in traits if traits[each]))
    return Action(ActionKind.VOW, option=kind, text=text, details=terms)


def _split(rest: str, verbs: str, kind: VowKind, world: World) -> tuple[str, str]:
    """The words for the subject, and the name of the adversary if one is given."""
    if verbs in ("kill", "beat"):
        who, *wrong = re.split(r"(?i),? (?:for|over|at|in|to) ", rest, maxsplit=1)
        nothing = say("vows.the_wrong") if verbs == "kill" else say("vows.the_last_word")
        nameable = wrong and not re.match(r"\w+ing\b|what\b", wrong[0])
        return wrong[0] if nameable else nothing, _name_in(who, world)
    for found in [] if kind is VowKind.LEARN else (*_BY.finditer(rest), *_FROM.finditer(rest)):
        if who := somebody(rest[found.end() :], world):
            return rest[: found.start()], who
    return rest if kind is VowKind.LEARN else _DEADLINE.split(rest)[0], ""


def somebody(text: str, world: World) -> str:
    """The name of the person whom the words mean. Empty if they may not mean a person."""
    said = head(text)
    is_one = person_called(said, world) or has(said, "person") or _NAME.fullmatch(said)
    is_one = is_one or _BY_TRADE.fullmatch(said)
    return _name_in(text, world) if is_one and not has(said, "place", "scenery") else ""


def _name_in(text: str, world: World) -> str:
    """What to call somebody: "Ilse" of "my sister Ilse" and of "Ilse, my sister"."""
    said = head(text)
    if known := person_called(said, world):
        return known.name
    proper = _NAME.search(said)
    by_trade = _BY_TRADE.fullmatch(said)
    if proper and (proper.start() == 0 or by_trade or has(said[: proper.start()], "person")):
        return _clipped(proper[0].strip())
    # "The man" would be nobody, without what he did.
    return _clipped(_to_you(text if len(text) <= MAX_NAME and "," not in text else said))


def _sought(subject: str, kind: VowKind, world: World) -> VowKind:
    """What is looked for is a person to find, a place or a truth to learn of, or a thing."""
    said = head(subject)
    what = (said.partition("'s ")[2] or said).partition(" of ")[0]
    if kind is VowKind.RECOVER and not _NAME.search(what):
        what = what.rpartition(" ")[2]  # a queen bee is no queen
    if person_called(said, world) or has(what, "person"):
        return VowKind.FIND
    if kind is VowKind.FIND and has(said, "beast", "scenery"):
        return kind
    elsewhere = has(said, "place", "scenery") and not re.match("(?i)(my|our) ", said)
    if kind is VowKind.FIND and (elsewhere or has(said, "truth")):
        return VowKind.LEARN
    named = _NAME.fullmatch(said) and not said.casefold().startswith("the ")
    return kind if named else VowKind.RECOVER


def _subject(said: str, verbs: str, kind: VowKind, asked: bool) -> str:
    """The subject as the GM will say it. That of `learn` is whatever can follow that word."""
    if kind is VowKind.FIND:
        return _name_in(said, World())
    if kind is VowKind.LEARN:
        said = _to_you(said[:1].lower() + said[1:] if _QUESTION.match(said) else said)
        if _QUESTION.match(said) or (
            verbs == "learn" and (said[:3] == "to " or has(said, "truth"))
        ):
            return said
        if verbs == "find" and not has(said, "truth"):
            return say("vows.the_way_to", place=said)
        return said if has(said, "truth") else say("vows.the_truth_about", matter=said)
    said = _to_you(head(said))
    if verbs == "become":
        return _clipped(say("vows.the_right_to_be", what=said))
    if verbs == "marry":
        return _clipped(say("vows.the_hand_of", who=said))
    if asked and kind is VowKind.AVENGE and has(said, "revenge"):
        return say("vows.the_wrong")
    said = re.sub(r"(?i)^(an?|your own) ", "the ", said).replace("your name", "your good name")
    is_a_deed = asked and " " in said and vocabulary().find(tokens(said))
    return _clipped(say("vows.the_chance_to", what=said) if is_a_deed else said)


def _to_you(text: str) -> str:
    return _FIRST_PERSON.sub(lambda found: _TO_YOU[found[1].lower()], text)


def _clipped(name: str) -> str:
    return name if len(name) <= MAX_NAME else name[:MAX_NAME].rpartition(" ")[0] or name[:MAX_NAME]


def _likely_adversary(kind: VowKind, about: str, world: World) -> str:
    """An enemy of the player's who has to do with the subject, or else their only free one."""
    role = StoryRole.RIVAL if kind in (VowKind.WIN, VowKind.BUILD) else StoryRole.ENEMY
    opposed = [each for each in world.memories if each.role is role]
    said = set(words_of(about)) - {"my", "your", "who"}
    linked = [each for each in opposed if said & set(words_of(each.text))]
    free = [each for each in opposed if each.person not in world.spoken_for]
    likely = linked or (free if len(free) == 1 else [])
    return world.name_of(likely[-1]) if likely and kind is not VowKind.LEARN else ""


def against(name: str, world: World) -> Reading:
    """Naming the adversary of the newest vow that could still take one."""
    vow = next((each for each in reversed(world.open_vows) if each.next_part), None)
    if vow is None:
        raise Refusal(say("vows.none_open"), "vow")
    terms = VowTerms(vow.subject, _name_in(name.strip(" .!"), world))
    return Reading(Action(ActionKind.VOW, vow.id, details=terms), f"vow against {terms.adversary}")


def close(status: VowStatus, which: str, last_word: str, world: World) -> Reading:
    """Closing the vow that the words name. If several would do, the GM asks."""
    if any(words_of(last_word) == words_of(vow.text) for vow in world.open_vows):
        which, last_word = last_word, ""  # as the menu has it
    said = set(words_of(which))
    fitting = [vow for vow in world.open_vows if said <= set(words_of(f"{vow.text} {vow.subject}"))]
    if not (fitting or last_word) and re.match(r" *(I|We) \w", which):  # the colon was left out
        fitting, last_word = list(world.open_vows), which.strip()[:MAX_TEXT]
    # Words that name no vow are the closing line. Giving a vow up is too costly to guess at.
    if not (fitting or last_word) and status is VowStatus.KEPT:
        fitting, last_word = world.open_vows, which.lstrip(" ,.;-").rstrip()
    if len(last_word) > MAX_LAST_WORD:
        raise Refusal(say("table.too_long", most=MAX_LAST_WORD), "vow")
    if not fitting:
        raise Refusal(say("vows.none_open"), "vow")
    ready = [vow for vow in fitting if vow.achieved and status is VowStatus.KEPT]
    readings = [closing(vow, status, last_word) for vow in ready or fitting]
    if readings[1:]:
        raise AskBack(say("vows.which_vow"), readings)
    if status is VowStatus.KEPT and not ready:
        raise AskBack(say("vows.not_yet_won"), readings)
    return readings[0]


def closing(vow: Vow, status: VowStatus, last_word: str = "") -> Reading:
    verb = {VowStatus.KEPT: "fulfil", VowStatus.FAILED: "fail"}.get(status, "forsake")
    action = Action(ActionKind.CLOSE_VOW, vow.id, status, text=last_word)
    return Reading(action, f"{verb} {say('vows.your_vow', vow=vow.text)}")
