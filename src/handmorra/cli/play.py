"""`handmorra play`, in the window or with none."""

import argparse
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from handmorra.cli import options
from handmorra.cli.narration import narrator
from handmorra.cli.output import complain
from handmorra.devices.media.video import Video
from handmorra.errors import HandmorraError, Warn
from handmorra.interrupts import stop_requests
from handmorra.live.equipment import OWN, Equipment
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.opponents.bots import BotFile
from handmorra.opponents.rivals import BOT
from handmorra.referee import Event
from handmorra.referee import setup as limits
from handmorra.referee.setup import CALLS, INPUTS, TRIGGER_NAMES, Setup
from handmorra.storage.profiles import chosen_profile

# Seconds that the loop waits at most for a frame, before it looks at the clock and the signals.
POLL = 0.02


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    seats = options.whole_number(0, limits.MAX_SEATS)
    options.add_shared(parser, "--game", "--opponent", "--source")
    points = options.whole_number(1, limits.MAX_POINTS)
    add("--points", type=points, metavar="N", help="points that win the match")
    add("--input", type=str.lower, choices=INPUTS, default="camera", help="mouse also takes keys")
    add("--trigger", choices=TRIGGER_NAMES, default="beat", help="what a throw is; default: beat")
    tempos = f"throws a minute, {limits.MIN_TEMPO} to {limits.MAX_TEMPO}"
    add("--tempo", type=float, metavar="N", help=tempos)
    add("--relaxed", action="store_true", help="wider timing, for children and friends")
    add("--calls", type=str.lower, choices=CALLS, help="how calls are made in morra; default: keys")
    add("--left-handed", action="store_true", help="with --calls hand, the left hand throws")
    add("--endurance", action="store_true", help="morra speeds up until you miss three beats")
    add("--call", type=int, metavar="N", help="a call that stands until you change it")
    add("--audio", type=Path, metavar="FILE", help="a sound file in place of the microphone")
    add("--players", type=seats, default=1, metavar="N", help="people; default: 1")
    add("--computers", type=seats, metavar="N", help="default: enough to make two seats")
    add("--teams", action="store_true", help="seats 0 and 2 against seats 1 and 3")
    add("--profile", action="append", default=[], metavar="NAME", help="once for each person")
    record = parser.add_mutually_exclusive_group().add_argument
    record("--record", type=new_file, metavar="FILE", help="a new .jsonl or .jsonl.gz file")
    record("--no-record", action="store_true", help="keep no recording")
    add("--headless", action="store_true", help="open no window; a video runs as fast as it can")
    options.add_shared(parser, "--language", "--model", "--seed", "--json")


def new_file(text: str) -> Path:
    # Path drops a final slash, and would make a file of the folder's name.
    if text.endswith(("/", os.sep)) or os.path.isdir(text):
        raise argparse.ArgumentTypeError(f"{text} is a folder. Give the name of a new file")
    if os.path.isfile(text):
        raise argparse.ArgumentTypeError(f"{text} already exists. Give a new name, or delete it")
    return Path(text)


def run(args: argparse.Namespace) -> int:
    plan = _plan(args)
    # The window teaches new signs first, but only to a live camera.
    if plan.untaught and (args.headless or isinstance(plan.source, Path)):
        raise HandmorraError(options.untaught_message(*plan.untaught))
    tell = narrator(plan.setup, args.json)
    if args.headless:
        _check_headless(plan)
        play_headless(plan, tell, complain, args.equipment or OWN)
    else:
        from handmorra.ui import App, display_problem, flows

        if isinstance(plan.source, Path):
            Video(plan.source).close()  # A wrong one is named first, also where no window opens.
        if problem := display_problem():
            if plan.setup.players and plan.setup.input == "mouse":
                raise HandmorraError(f"{problem} Mouse play needs one.")
            raise HandmorraError(f"{problem} Add --headless to play without one.")
        # Ctrl-C stops a match as closing the window does, and the recording is finished either way.
        with suppress(KeyboardInterrupt), App(plan.model, equipment=args.equipment) as app:
            app.run(flows.play_as_asked(app, plan, tell))
    if plan.bot and plan.bot.failure:
        raise plan.bot.failure
    return 0


def _setup(args: argparse.Namespace, opponent: str | BotFile, delay: float) -> Setup:
    game = args.game
    calls = args.calls or ("voice" if args.audio else "keys")
    if args.audio and calls != "voice":
        raise HandmorraError("--audio holds spoken calls, so it needs --calls voice.")
    usual_tempo = game.voice_tempo if calls == "voice" else game.default_tempo
    if args.endurance:
        usual_tempo = limits.STARTING_TEMPO
    computers = max(0, 2 - args.players) if args.computers is None else args.computers
    return Setup(
        game=game,
        opponent=opponent if isinstance(opponent, str) else BOT,
        bots=() if isinstance(opponent, str) else (opponent.name,),
        points=args.points or game.default_points,
        tempo=usual_tempo if args.tempo is None else args.tempo,
        trigger=args.trigger,
        input=args.input,
        calls=calls,
        language=args.language,
        call=args.call,
        players=args.players,
        computers=computers,
        teams=args.teams,
        seed=args.seed,
        delay=delay,
        left_handed=args.left_handed,
        endurance=args.endurance,
        relaxed=args.relaxed,
    )


def _plan(args: argparse.Namespace) -> Plan:
    if len(args.profile) > max(args.players, 1):
        raise HandmorraError("There are more profiles than people. Give one --profile a player.")
    profiles = tuple(chosen_profile(name, complain) for name in args.profile or [None])
    if args.game.taught_signs:  # Without a profile, nobody could show those signs.
        profiles += profiles[:1] * (args.players - len(profiles))
    opponent = options.chosen_opponent(args)
    is_file = isinstance(args.source, Path)
    # The delay is that of the player's camera and speakers, which a file does not pass through.
    setup = _setup(args, opponent, 0.0 if is_file else profiles[0].delay)
    if is_file and not setup.has_camera:
        raise HandmorraError("--source needs a player whose --input is the camera.")
    return Plan(
        setup=setup,
        source=args.source,
        audio=args.audio,
        model=args.model,
        bot=None if isinstance(opponent, str) else opponent,
        profiles=profiles,
        is_recorded=not args.no_record,
        record=args.record,
    )


def _check_headless(plan: Plan) -> None:
    setup = plan.setup
    if setup.players and setup.input == "mouse":
        raise HandmorraError("Mouse play needs a window. Leave out --headless.")
    if setup.players and setup.game.calling and setup.calls == "keys" and setup.call is None:
        remedy = "Give --call N or --calls hand."
        raise HandmorraError(f"With no window there are no keys to call by. {remedy}")
    if setup.calls == "voice" and isinstance(plan.source, Path) and not plan.audio:
        remedy = "Give its sound with --audio FILE."
        raise HandmorraError(f"A headless video runs too fast for a microphone. {remedy}")


def play_headless(plan: Plan, tell: Callable[[Event], None], warn: Warn, given: Equipment) -> None:
    with stop_requests(may_hang=plan.bot is not None) as stop, ExitStack() as devices:
        if plan.setup.has_camera:
            # Nobody watches, so a video need not keep to its own speed.
            equipment = replace(given, open_video=Video)
            devices.callback(equipment.join)
            hands = equipment.open_hands(plan.source, plan.model, plan.setup.hands_in_view)
            devices.enter_context(closing(hands))
            while not hands.wait(POLL):
                if trouble := hands.trouble:
                    raise HandmorraError(f"{trouble} --source chooses the camera.")
                if stop.is_set():
                    return
            session = Session.open(plan, warn, equipment, hands)
        else:
            session = Session(plan, warn)
        try:
            for event in _events(session, stop.is_set):
                tell(event)
        finally:
            last = session.close()
        for event in last:
            tell(event)


def _events(session: Session, is_stopped: Callable[[], bool]) -> Iterator[Event]:
    match, hands = session.match, session.hand_source
    if match.asking:
        raise HandmorraError("With no window there are no keys to call by. Give --call N.")
    yield from () if hands else session.start()
    while match.end is None and not is_stopped():
        if hands:
            hands.wait(POLL)
            yield from session.pump().events
        elif match.attempt:  # Computers need not wait for their beat.
            yield from session.tick(match.attempt.due)
