"""A campaign as a note for Obsidian."""

from collections.abc import Iterator

from solo_gm.core.text import listing
from solo_gm.export import blocks
from solo_gm.export.escaping import front_matter, text
from solo_gm.export.source import Source, belongings, day
from solo_gm.export.story import story

UNFOLDED = 2  # rows of arithmetic; more are folded away


def render(source: Source) -> Iterator[str]:
    yield front_matter(
        {
            "title": source.title,
            "rulebook": source.rules.title,
            "heroes": source.heroes,
            "branch": source.branch,
            "started": day(source.opening),
            "last_played": day(source.head),
            "turns": source.head.number,
            "adventures_ended": source.now.game.adventures_ended,
            "tags": ["solo-gm", source.rules.system],
        }
    )
    yield f"# {text(source.title)}\n"
    if source.byline:
        yield f"\n*{text(source.byline)}*\n"
    yield from (f"\n{said}\n" for said in map(_block, story(source)) if said)
    yield from (f"\n{said}\n" for said in _heroes(source))


def _block(block: blocks.Block) -> str:
    match block:
        case blocks.SessionBlock(number, played) if number > 1:
            return f"*Session {number}, {played}*"
        case blocks.Chapter(number, title):
            return f"## Chapter {number}: {text(title)}"
        case blocks.Interlude(title):
            return f"## {text(title)}"
        case blocks.SceneBlock(name=name):
            return f"### {text(name)}"
        case blocks.EndingBlock(title, success):
            return f"### Epilogue: {text(title)} ({'success' if success else 'failure'})"
        case blocks.ActionBlock(action):
            return f"> *{text(action)}*"
        case blocks.QuestionBlock(question, odds):
            title = f"Oracle ({text(odds)})" if odds else "Oracle"
            return _callout(f"[!question] {title}", text(question))
        case blocks.Note(paragraphs):
            return _callout("[!note]", "\n\n".join(map(text, paragraphs)))
        case blocks.Overruling():
            return _callout("[!warning] Overruled", text(block.text))
        case blocks.Prose(prose):
            return text(prose)
        case blocks.Title(title):
            return f"**{text(title)}**"
        case blocks.Sums(rows=rows):
            listed = "\n".join(f"- {text(' · '.join(cells))}" for cells in rows)
            return listed if len(rows) <= UNFOLDED else _callout("[!abstract]- Arithmetic", listed)
    return ""


def _callout(title: str, body: str) -> str:
    return "\n".join(f"> {row}".rstrip() for row in [title, *body.split("\n")])


def _heroes(source: Source) -> Iterator[str]:
    heroes = source.sheets(source.now)
    if not heroes:
        return
    yield "## The heroes" if heroes[1:] else "## The hero"
    for sheet in heroes:
        yield f"### {text(sheet.title)}"
        if sheet.aside:
            yield f"*{text(sheet.aside)}*"
        yield "\n".join(f"- **{text(key)}**: {text(' '.join(rest))}" for key, *rest in sheet.rows)
    if carried := belongings(source.now):
        yield f"Carried: {text(listing(carried))}."
    if source.former:
        yield f"Once of the party: {text(listing(source.former))}."
