"""The `handmorra` command: pick a command's module, and turn errors into one plain message."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from handmorra.cli import output
from handmorra.cli.output import BAD_INPUT, complain, prepare_streams
from handmorra.devices import configure_opencv
from handmorra.devices.libraries import version_of
from handmorra.devices.native_log import divert_native_log
from handmorra.errors import HandmorraError, cause_of
from handmorra.storage import crash_report

if TYPE_CHECKING:
    from handmorra.live.equipment import Equipment

# Each has a module of its name with `add_arguments(parser)` and `run(args) -> exit status`. Only
# the chosen one is imported, which keeps `--help` quick. The demo is a replay.
COMMANDS = {
    "play": "play a match",
    "demo": "watch a recorded match, with no camera",
    "replay": "show and check a recording",
    "recognize": "read the hands or calls in pictures, folders, videos and sounds",
    "calibrate": "fit the game to your hand or voice",
    "solve": "solve a game, or a matrix in a CSV file",
    "simulate": "play a mix of moves many times against an opponent",
    "stats": "find the habits in your recordings",
    "doctor": "check the camera, light, display, sound and install",
}
# These go on when their output cannot be written. None is the menu.
MATCH_COMMANDS = ("play", None)
# What a shell reports for a program stopped by Ctrl-C, or by a reader that has gone.
INTERRUPTED = 130
PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise HandmorraError(f"{message.rstrip('.')}. See '{self.prog} --help'.")

    def _print_message(self, message: str, file: object = None) -> None:
        """The help and the version. argparse itself would hide a failure to write them."""
        output.write(message)


def _run(words: Sequence[str], equipment: "Equipment | None") -> int:
    # Abbreviated flags are off: a flag added later would change what they mean.
    about = "Paper-scissors-stone-well and morra, played with real hands."
    about += " With no command, it opens the menu."
    parser = _Parser(prog="handmorra", description=about, allow_abbrev=False)
    version = f"handmorra {version_of('handmorra')}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        about = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=about, allow_abbrev=False)
        if words and words[0] == name:
            module = import_module(f"handmorra.cli.{'replay' if name == 'demo' else name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    parser.set_defaults(equipment=equipment)
    args, unknown = parser.parse_known_args(words)
    if unknown:
        # Left to argparse, this would point to the general help rather than the command's.
        chosen = commands.choices.get(args.command, parser)
        chosen.error(f"unrecognized arguments: {' '.join(unknown)}")
    output.is_optional.set(args.command in MATCH_COMMANDS)
    return args.run(args) if args.command else _open_menu(equipment)


def _open_menu(equipment: "Equipment | None") -> int:
    from handmorra.ui import App, display_problem, flows

    if problem := display_problem():
        output.print_plain(f"{problem} Here is the demo, in the terminal.")
        return _run(["demo", "--headless"], equipment)
    with App(equipment=equipment) as app:
        app.run(flows.main_menu(app))
    return 0


def main(argv: Sequence[str] | None = None, equipment: "Equipment | None" = None) -> int:
    """Run a command, on this machine's own camera, microphone and tracker unless given others."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Our matrices are tiny. More BLAS threads only spin, on cores that the tracker needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    configure_opencv()
    prepare_streams()
    try:
        # Only if the process is ours. The doctor loads no library here, as any may be broken.
        if argv is None and sys.argv[1:2] != ["doctor"]:
            divert_native_log(crash_report())
        status = _run(sys.argv[1:] if argv is None else argv, equipment)
        output.write("")  # Flushes whatever a library printed.
    except HandmorraError as error:
        complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        complain(f"{error.filename or 'Reading or writing failed'}: {cause_of(error)}.")
        return BAD_INPUT
    except ImportError as error:
        complain(f"A library did not load ({error}). Run 'handmorra doctor' for the remedy.")
        return BAD_INPUT
    return status
