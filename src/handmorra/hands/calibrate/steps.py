"""The steps of the guided calibration."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from handmorra.games.game import Game
from handmorra.games.shapes import identity_of
from handmorra.hands.classify.fit import family_of, fit_names, is_built_in
from handmorra.resources import data_path


@dataclass(frozen=True)
class Step:
    sign: str
    title: str
    # Shown in turn, each for an equal part of the step.
    prompts: tuple[str, ...]
    seconds: float

    @property
    def is_built_in(self) -> bool:
        """Whether the sign has a usual pose. Any other is whatever the player makes it."""
        return is_built_in(identity_of(self.sign))


def steps_for(game: Game) -> Sequence[Step]:
    """One step for each of the game's signs."""
    guide = json.loads(data_path("calibration/steps.json").read_text(encoding="utf-8"))
    prompts, seconds = tuple(guide["prompts"]), float(guide["seconds"][family_of(game)])
    titles = {sign: guide["titles"].get(name) for sign, name in fit_names(game).items()}
    return [
        Step(sign, title or f"Your sign for {sign}", prompts, seconds)
        for sign, title in titles.items()
    ]
