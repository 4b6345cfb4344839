"""Which of the hands in view each person is playing with."""

from collections.abc import Container, Sequence

from handmorra.hands.hand import Hand
from handmorra.hands.identity.activity import update_known
from handmorra.hands.identity.person import Person
from handmorra.hands.identity.sides import Sides


class PlayingHands:
    def __init__(self, people: int) -> None:
        self._people = Person() if people == 1 else Sides()

    def follow(
        self, t: float, hands: Sequence[Hand], locked: bool, lifeless: Container[int | None] = ()
    ) -> tuple[Hand | None, ...]:
        """Each person's hand in this frame; of two people, the mirrored screen's left first.

        While `locked`, a throw is under way and no hand takes over from another. The `lifeless`
        are the ids of hands at which the picture has never moved.
        """
        if isinstance(self._people, Sides):
            return self._people.follow(t, hands, locked, lifeless)
        found, strangers = update_known(t, hands, self._people.known(t))
        return (self._people.choose(t, found, strangers, locked, lifeless),)
