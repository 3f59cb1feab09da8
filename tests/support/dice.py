from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream, Streams


class Loaded(Streams):
    """Rolls the given faces in order. A roll too many, or a face the die lacks, fails the test."""

    def __init__(self, faces):
        super().__init__(0)
        self.faces = list(faces)

    def die(self, sides, stream=Stream.DICE):
        face = self.faces.pop(0)
        assert face <= sides, f"a d{sides} cannot show {face}"
        return face


def loaded(*faces):
    return Turn(Loaded(faces))


def logged(turn, kind):
    return [event for event in turn.events if event.type == kind]
