"""Options that several commands share."""

import argparse
import random
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from handmorra.cli.output import complain
from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.opponents import bots
from handmorra.opponents.bots import BotFile
from handmorra.opponents.rivals import RIVALS, rival_named
from handmorra.referee.setup import LANGUAGES
from handmorra.storage.games import DEFAULT_GAME, find_game


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for the whole numbers from `low` to `high`."""

    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = low - 1
        if not low <= number <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return number

    return parse


def add_game(parser: argparse.ArgumentParser) -> None:
    about = f"{', '.join(GAME_NAMES)}, lizard-spock, or your own; default: {DEFAULT_GAME}"
    usual = load_game(DEFAULT_GAME)
    parser.add_argument("--game", type=_game, default=usual, metavar="NAME|FILE.toml", help=about)


def _game(text: str) -> Game:
    try:
        return find_game(text, complain)
    except HandmorraError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def untaught_message(profile: str, signs: Sequence[str]) -> str:
    return (
        f"The profile '{profile}' has not been taught {', '.join(signs)}. Run 'handmorra "
        "calibrate' with the same --game first."
    )


def add_opponent(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(rival.name for rival in RIVALS.values())
    about = f"a rival ({names}), daily, or a bot of your own; default: Nash"
    parser.add_argument("--opponent", type=opponent, default="Nash", metavar="NAME|BOT", help=about)


def chosen_opponent(args: argparse.Namespace) -> str | BotFile:
    """A rival's id, or the bot whose file this call runs. --seed also seeds a bot's chance."""
    if not isinstance(args.opponent, Path):
        return args.opponent
    if args.seed is not None:
        random.seed(args.seed)
        np.random.seed(args.seed % 2**32)
    return BotFile(args.opponent)


def opponent(text: str) -> str | Path:
    """An argparse type: the id of the rival that `text` names, or the path of a bot."""
    if text.lower().endswith(bots.SUFFIX):
        return Path(text)
    try:
        return rival_named(text).id
    except HandmorraError as error:
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error


def add_seed(parser: argparse.ArgumentParser) -> None:
    seed = whole_number(0, 2**64 - 1)
    parser.add_argument("--seed", type=seed, metavar="N", help="make chance repeatable")


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--source", type=_source, metavar="N|VIDEO", help="default: best camera")


def _source(text: str) -> int | Path:
    if not text.strip():
        raise argparse.ArgumentTypeError("give a camera's number or a video file")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 4 else Path(text)


def add_language(parser: argparse.ArgumentParser) -> None:
    about = "of calls; default: en"
    parser.add_argument("--language", type=str.lower, choices=LANGUAGES, default="en", help=about)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON Lines and nothing else")


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, metavar="FILE", help="another hand_landmarker.task")
