"""Finding one's way in the tree of turns without walking a whole line.

Besides its parent, each turn names one ancestor to jump to. The jumps are of 1, 3, 7, 15... turns
(skew-binary), so any ancestor is reached in a number of steps that grows as the logarithm.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from sqlalchemy import Connection, bindparam
from sqlmodel import select

from solo_gm.journal.errors import Unreadable
from solo_gm.journal.schema import TurnTable

_NODE = select(TurnTable.id, TurnTable.parent_id, TurnTable.jump_id, TurnTable.number).where(
    TurnTable.id == bindparam("id")
)


class Node(NamedTuple):
    id: int
    parent_id: int
    jump_id: int
    number: int


def node(connection: Connection, turn_id: int) -> Node:
    """A turn's place in the tree, with the opening as its own parent.

    Any other turn must lead strictly back, so that no walk loops.
    """
    match tuple(connection.execute(_NODE, {"id": turn_id}).first() or ()):
        case (int(found), None, _, 0):
            return Node(found, found, found, 0)
        case (int(found), int(parent), int(jump), int(number)):
            if jump <= parent < found and 0 < number < found:
                return Node(found, parent, jump, number)
    raise Unreadable


def jump_for_child(connection: Connection, parent_id: int) -> Node:
    parent = node(connection, parent_id)
    near = node(connection, parent.jump_id)
    far = node(connection, near.jump_id)
    return far if parent.number - near.number == near.number - far.number else parent


def earliest(connection: Connection, last: int, holds: Callable[[Node], bool]) -> Node:
    """The first turn on the line to `last` from which on `holds` is true."""
    here = node(connection, last)
    while here.number:
        steps = (node(connection, each) for each in dict.fromkeys([here.jump_id, here.parent_id]))
        if (back := next(filter(holds, steps), None)) is None:
            break
        here = back
    return here


def ancestor(connection: Connection, last: int, number: int) -> Node:
    found = earliest(connection, last, lambda turn: turn.number >= number)
    if found.number != number:
        raise Unreadable(number)
    return found


def leading_to(connection: Connection, turn_ids: Iterable[int], last: int) -> set[int]:
    """Those of the turns that are on the line to `last`. One walk back serves them all."""
    read, found = cache(partial(node, connection)), set()
    here = read(last)
    for turn_id in sorted(turn_ids, reverse=True):
        while here.id > turn_id and here.number:
            jump = read(here.jump_id)
            if jump.id >= turn_id:
                here = jump
            elif here.id - jump.id == here.number - jump.number:
                break  # no other line has a turn between the two
            else:
                here = read(here.parent_id)
        if here.id >= turn_id:
            found.add(turn_id)
    return found


def last_shared(connection: Connection, one: int, other: int) -> int:
    """The number of the turn after which two lines part."""
    number = min(node(connection, each).number for each in (one, other))
    a, b = (ancestor(connection, each, number) for each in (one, other))
    while a.id != b.id and a.number:
        ids = (a.jump_id, b.jump_id) if a.jump_id != b.jump_id else (a.parent_id, b.parent_id)
        a, b = (node(connection, each) for each in ids)
    return a.number
