from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream, Streams
from solo_gm.tables.table import built_in_rows


class Loaded(Streams):
    """Rolls the given faces in order. A roll too many, or a face the die lacks, fails the test."""

    def __init__(self, faces):
        super().__init__(0)
        self.faces = list(faces)

    def die(self, sides, stream=Stream.DICE):
        if stream is not Stream.DICE:
            return super().die(sides, stream)
        face = self.faces.pop(0)
        assert face <= sides, f"a d{sides} cannot show {face}"
        return face


def loaded(*faces):
    return Turn(Loaded(faces), built_in_rows())


def logged(turn, kind):
    return [event for event in turn.events if event.type == kind]
