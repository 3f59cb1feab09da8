"""The tables of a campaign file. docs/architecture.md describes the format."""

from sqlmodel import Field, SQLModel

APPLICATION_ID = 0x534F474D  # "SOGM"
MAIN = "main"

TOKENIZER = "tokenize='porter unicode61 remove_diacritics 2'"
# It holds no text of its own, and its rowid is the turn's id.
SEARCH = f"CREATE VIRTUAL TABLE search USING fts5(words, content='', columnsize=0, {TOKENIZER})"


class Document(SQLModel, table=True):
    """The campaign's own copy of something that its turns depend on. Never changed."""

    name: str = Field(primary_key=True)
    body: bytes  # compressed


class TurnTable(SQLModel, table=True):
    """A turn's row, never changed once written. Turn 0 is the opening, and has no parent."""

    __tablename__ = "turn"

    id: int = Field(primary_key=True)
    parent_id: int | None = Field(foreign_key="turn.id")
    jump_id: int = Field(foreign_key="turn.id")  # an ancestor further back
    number: int
    session: int = Field(index=True)
    played_at: int  # Unix time
    revision: int
    command: str
    record: bytes  # its events and lines: JSON, compressed
    base_id: int | None = Field(foreign_key="turn.id")  # an ancestor; none for a snapshot
    state: bytes  # after the turn, compressed: JSON, or how that differs from the base's state


class Retelling(SQLModel, table=True):
    """A language model's prose for a turn. It comes later, so it is kept apart."""

    turn_id: int = Field(primary_key=True, foreign_key="turn.id")
    prose: bytes  # JSON, compressed


class Branch(SQLModel, table=True):
    name: str = Field(primary_key=True)
    tip_id: int = Field(foreign_key="turn.id", index=True)  # the furthest that it has been played
    head_id: int = Field(foreign_key="turn.id")  # behind the tip after an undo
    visit: int = Field(index=True)  # the highest is the branch being played
