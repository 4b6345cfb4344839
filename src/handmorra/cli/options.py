"""Options that several commands share."""

import argparse
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from handmorra.cli.output import complain
from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, Game, load_game
from handmorra.opponents import bots
from handmorra.opponents.bots import BotFile
from handmorra.opponents.rivals import RIVALS, rival_named
from handmorra.referee.setup import LANGUAGES
from handmorra.storage.games import DEFAULT_GAME, find_game


def add_shared(parser: argparse.ArgumentParser, *wanted: str) -> None:
    def add(flag: str, about: str, **details: Any) -> None:
        if flag in wanted:
            parser.add_argument(flag, help=about, **details)

    games = f"{', '.join(GAME_NAMES)}, lizard-spock, or your own; default: {DEFAULT_GAME}"
    add("--game", games, type=_game, default=load_game(DEFAULT_GAME), metavar="NAME|FILE.toml")
    names = ", ".join(rival.name for rival in RIVALS.values())
    rivals = f"a rival ({names}), daily, or a bot of your own; default: Nash"
    add("--opponent", rivals, type=opponent, default="Nash", metavar="NAME|BOT")
    add("--source", "default: best camera", type=_source, metavar="N|VIDEO")
    add("--language", "of calls; default: en", type=str.lower, choices=LANGUAGES, default="en")
    add("--model", "another hand_landmarker.task", type=Path, metavar="FILE")
    add("--seed", "make chance repeatable", type=whole_number(0, 2**64 - 1), metavar="N")
    add("--json", "print JSON Lines and nothing else", action="store_true")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for the whole numbers from `low` to `high`."""

    def parse(text: str) -> int:
        with suppress(ValueError):
            if low <= int(text) <= high:
                return int(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")

    return parse


def _game(text: str) -> Game:
    try:
        return find_game(text, complain)
    except HandmorraError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def untaught_message(profile: str, signs: Sequence[str]) -> str:
    remedy = "Run 'handmorra calibrate' with the same --game first."
    return f"The profile '{profile}' has not been taught {', '.join(signs)}. {remedy}"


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


def _source(text: str) -> int | Path:
    if not text.strip():
        raise argparse.ArgumentTypeError("give a camera's number or a video file")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 4 else Path(text)
