"""A bare `handmorra`."""

import argparse

from handmorra.cli.output import print_plain
from handmorra.cli.replay import replay
from handmorra.recording import DEMO


def run(args: argparse.Namespace) -> int:
    from handmorra.ui.launch import display_problem, open_menu

    if problem := display_problem():
        print_plain(f"{problem.rstrip('.')}. Here is the demo, in the terminal.")
        return replay(DEMO, is_headless=True, as_json=False)
    return open_menu(args.equipment)
