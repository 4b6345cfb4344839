"""The five games."""

from handmorra.errors import HandmorraError
from handmorra.games.game import Game
from handmorra.games.morra import MorraGame
from handmorra.games.shapes import ShapeGame, Win

MORRA = MorraGame(
    name="morra",
    title="Morra",
    history="Greeks and Romans knew it, and Phoenicians are said to have settled trades by it.",
    fingers=(0, 1, 2, 3, 4, 5),
    calls_total=True,
    fist=0,
    default_points=10,
    default_tempo=30,
    voice_tempo=60,
)
_GAMES = (
    ShapeGame(
        name="well",
        title="Paper, scissors, stone, well",
        history="By tradition it is played in silence, and the well's ring is held level.",
        shapes=("paper", "scissors", "stone", "well"),
        wins=(
            Win("paper", "covers", "stone", "Paper covers the stone"),
            Win("paper", "covers", "well", "Paper covers the well"),
            Win("scissors", "cut", "paper"),
            Win("stone", "blunts", "scissors"),
            Win("well", "swallows", "scissors", "Scissors fall into the well"),
            Win("well", "swallows", "stone", "Stone falls into the well"),
        ),
        with_article=("well",),
        default_points=5,
        default_tempo=20,
        voice_tempo=20,
    ),
    ShapeGame(
        name="rps",
        title="Paper, scissors, stone",
        history="The three-shape game, by tradition played without a word.",
        shapes=("paper", "scissors", "stone"),
        wins=(
            Win("paper", "covers", "stone", "Paper covers the stone"),
            Win("scissors", "cut", "paper"),
            Win("stone", "blunts", "scissors"),
        ),
        default_points=5,
        default_tempo=20,
        voice_tempo=20,
    ),
    MORRA,
    MorraGame(
        name="murra",
        title="Murra",
        history="Morra as Italy and Sardinia play it: face to face, palm up, and very fast.",
        fingers=(1, 2, 3, 4, 5),
        calls_total=True,
        fist=1,
        default_points=16,
        default_tempo=30,
        voice_tempo=60,
    ),
    MorraGame(
        name="morra3",
        title="Three-finger morra",
        history="A textbook case of game theory, from J. D. Williams's The Compleat Strategyst.",
        fingers=(1, 2, 3),
        calls_total=False,
        wins_sum=True,
        fist=None,
        default_points=15,
        default_tempo=30,
        voice_tempo=60,
        stalemate_rounds=15,
    ),
)
GAME_NAMES = tuple(game.name for game in _GAMES)


def load_game(name: str) -> Game:
    """The game called `name`: well, rps, morra, murra or morra3."""
    for game in _GAMES:
        if game.name == name:
            return game
    raise HandmorraError(f"There is no game called {name!r}. Choose from {', '.join(GAME_NAMES)}.")
