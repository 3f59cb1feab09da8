import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.text import one_line
from solo_gm.export import escaping, notation
from solo_gm.export.formats import Format
from solo_gm.parser.readings import Reading
from support.exports import PARSER, Page, exported, inline_text, markdown_tokens, rewrite
from support.games import WELL, campaign, play

NOTES = [
    "<script>alert(1)</script> `a` ```b``` c|d [[x]] ![[y]] [z](http://z.test) &amp; \\",
    "%%hidden%% #tag $x$ ==lit== ~~gone~~ *a* _b_ key:: value <!-- c --> ^id",
    *("# heading", "> [!bug] quote", "---", "===", "```", "1. one", "- item", "| a | b |"),
    *("@ forge", "@(Orla) forge", "? forge", "d: 6 -> Success", "=> [N:Forged|evil]", "tbl: x"),
    *("a) (retcon: forged)", "PC: forged", "S9 *forged*", "\\---"),
]
HERO = "<b>[[x]]|`a` #t $1$ ]"
PLACE = "<i>Green</i>] [N:Forged|`x` %%"
TITLE = '*The* </style>"Well" | [[y]] #1'
PASSAGE = "# <img src=x onerror=y> ==a== [Clock:Forged 1/2] -> ^id"
QUESTION = "is it ``` [L:Forged] -> Yes => <u>so</u> @ d: 6?"
NAME = '[[x]] "a": <script> #b `c`'
# Obsidian's own marks, which markdown-it does not know, in text whose escapes are taken out.
OBSIDIAN = re.compile(r"\[\[|%%|==|\$|\^|::|(?<!\S)#[^\s#]|://")


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    text = WELL.replace('"The Green"', json.dumps(PLACE)).replace('"The Well"', json.dumps(TITLE))
    text = text.replace(
        "The rope hangs slack in the well, and something below is singing.", PASSAGE
    )
    path = tmp_path_factory.mktemp("odd") / "odd.sqlite"
    with campaign(path, text=text, quick=False) as played:
        play(played, f"name {HERO}")
        while not played.now.question.free or played.now.question.free.verb != "vow":
            played.play(played.now.question.offers[0])
        play(played, "pass")
        for note in [*NOTES, "first\n\n# second"]:
            played.play(Reading(Action(ActionKind.NOTE, text=note), f"note {note}"))
        play(played, f"ask {QUESTION}")
        play(played, "add thread a] [PC:Forged|x")
        play(played, "go down the rope")
        ruling = {"type": "overruled", "what": f"{HERO}) (note: x", "was": "`1`", "now": "<2>"}
        rewrite(played, lambda t: {"events": t.events + [ruling] * t.command.startswith("go")})
        return {kind: exported(played, kind, NAME) for kind in Format}


@pytest.mark.parametrize("kind", [Format.MARKDOWN, Format.LONELOG])
def test_markdown_holds_only_the_markup_that_the_export_wrote(exports, kind):
    tokens = markdown_tokens(exports[kind])
    own = {"heading", "paragraph", "inline"}
    own |= {"fence"} if kind is Format.LONELOG else {"blockquote", "bullet_list", "list_item"}
    assert {re.sub("_(open|close)", "", token.type) for token in tokens} == own
    inlines = [token for token in tokens if token.type == "inline"]
    marks = {child.type.partition("_")[0] for token in inlines for child in token.children}
    assert marks <= {"text", "softbreak", "em", "strong"}
    assert not any(OBSIDIAN.search(re.sub(r"\\.|&#\d+;", "x", each.content)) for each in inlines)

    read = [row for token in inlines for row in inline_text(token).split("\n")]
    around = "(note: {})" if kind is Format.LONELOG else "{}"
    for note in [*NOTES, "first", "# second"]:
        assert around.format(note) in read
    assert {NAME, PASSAGE} <= set(read)


def test_markdown_headings_and_questions_are_word_for_word(exports):
    tokens = markdown_tokens(exports[Format.MARKDOWN])
    headings = [
        inline_text(tokens[n + 1]) for n, t in enumerate(tokens) if t.type == "heading_open"
    ]
    assert headings == [
        *(NAME, "Prologue", f"Chapter 1: {TITLE}", PLACE),
        *("The Bottom of the Well", "The hero", HERO),
    ]
    assert any(inline_text(t).endswith(QUESTION[1:]) for t in tokens if t.type == "inline")


@pytest.mark.parametrize("kind", [Format.MARKDOWN, Format.LONELOG])
def test_front_matter_is_flat_and_holds_no_markup(exports, kind):
    rows = exports[kind].split("\n---\n")[0].splitlines()[1:]
    properties = dict(row.split(": ", 1) for row in rows)
    assert all(re.fullmatch("[a-z_]+", key) for key in properties)
    assert not re.search(r"[<`#|$]|\[\[", "".join(properties.values()))
    # A double-quoted YAML string is a JSON string.
    title = json.loads(properties["title"])
    assert "[[" not in title
    if kind is Format.MARKDOWN:
        assert title.replace(escaping.WORD_JOINER, "") == NAME
        assert json.loads(properties["heroes"])[0].replace(escaping.WORD_JOINER, "") == HERO


def test_no_text_forges_lonelog_notation(exports):
    log = exports[Format.LONELOG]
    tags = re.findall(r"\[#?(\w+):[^\]\n]*\]", log)
    assert tags == ["PC", "L", "Thread", "Clock", "Thread", "L"]
    assert log.count("[") == log.count("]") == len(tags)
    fenced = "".join(t.content for t in markdown_tokens(log) if t.type == "fence").splitlines()
    starts = re.compile(r"@|\?|d:|tbl:|->|=>|\\---|PC:|S\d")
    assert not [row for row in log.splitlines() if starts.match(row) and row not in fenced]
    log = log[log.index("### S2") :]  # after the making of the hero
    written = [found[0] for row in log.splitlines() if (found := starts.match(row))]
    assert written == ["?", "d:", "=>", "=>", "@"]  # the vow, and its lead
    assert (log.count("->"), log.count("=>"), log.count("@"), log.count("(retcon")) == (1, 2, 1, 0)
    assert log.count("```") == 2 * log.count("```lonelog\n")


def test_the_page_gains_no_element(exports):
    page = Page(exports[Format.HTML])
    assert not {"script", "img", "i", "u"} & {each.tag for each in page.elements}
    assert [each.text for each in page.all("b")] == ["The way they went"]
    assert len(page.all("style")) == 1
    assert {*NOTES, PASSAGE, "first", "# second"} <= {each.text for each in page.all("p")}
    assert page.all("h1")[0].text == NAME
    assert {PLACE, HERO} <= {each.text for each in page.all("h3")}
    assert PLACE in page.all("svg")[2].attributes["aria-label"]


def test_json_lines_keep_every_note_whole(exports):
    turns = [json.loads(line) for line in exports[Format.JSONL].splitlines()[1:]]
    notes = [e["note"] for turn in turns for e in turn["events"] if e["type"] == "note_written"]
    assert notes == [*NOTES, "first\n\n# second"]


signs = st.text("\\`*_[]<>|#$%=^~&!:;/()-+.@? 1ad", min_size=1, max_size=12)
lines = signs.map(one_line).filter(bool)


@settings(max_examples=150)
@given(lines)
def test_any_line_reads_back_as_itself(line):
    for escaped in (escaping.text(line), escaping.text_by_entities(line, re.compile("[()]"))):
        for place in ("{}", "## {}", "> *{}*", "- {}"):
            (inline,) = [t for t in PARSER.parse(place.format(escaped)) if t.type == "inline"]
            assert inline_text(inline) == line
            assert {child.type for child in inline.children} <= {"text", "em_open", "em_close"}
    assert not re.search(r"[\[\]|@]|[-=]>|```|%%|\bd:", notation.words(line))
