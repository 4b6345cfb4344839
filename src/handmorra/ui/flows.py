"""The player's journeys: from the menu to each place and back, and the way into a match."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

from handmorra.analysis.knockout import Knockout, Victory
from handmorra.games import load_game
from handmorra.live.plan import Plan
from handmorra.locale import _, ngettext
from handmorra.reasons import EndReason
from handmorra.referee import Event
from handmorra.storage.profiles import stored_profile
from handmorra.storage.settings import Settings
from handmorra.theory.mixes import equilibrium_mix
from handmorra.ui import App, Job, planning
from handmorra.ui.match.flow import play_match, play_once
from handmorra.ui.screens.camera_wait import CameraWait
from handmorra.ui.screens.friends import Bracket, Form, Party, Seats
from handmorra.ui.screens.history import History
from handmorra.ui.screens.lab import Lab
from handmorra.ui.screens.menu import Games, Menu, Place
from handmorra.ui.screens.practice import PracticeEnd, practise
from handmorra.ui.screens.profiles import Profiles
from handmorra.ui.screens.rivals import Rivals, daily_plan
from handmorra.ui.screens.rules import Rules
from handmorra.ui.screens.settings import Calling, SettingsScreen
from handmorra.ui.screens.teaching import teach_new_signs

# Places where people stay a while, and that have no use for the camera.
PLACES_WITHOUT_CAMERA = (Place.PROFILES, Place.HISTORY, Place.LAB)


async def main_menu(app: App) -> None:
    # The solver takes a second to load, which would otherwise stall the first press of Play.
    Job(lambda progress: equilibrium_mix(load_game("rps")))
    with Menu(app) as menu:
        while place := await menu:
            # A player who came by pointing needs the camera to get back.
            if place in PLACES_WITHOUT_CAMERA and not app.pointer.place:
                app.close_hand_source()
            with app.reporting():
                await _visit(app, place)


async def _visit(app: App, place: Place) -> None:
    match place:
        case Place.PLAY:
            await play(app, planning.plan_from(app.settings, app.warn))
        case Place.ENDURANCE:
            await play(app, planning.endurance_plan(app.settings, app.warn))
        case Place.DAILY:
            await play(app, daily_plan(app))
        case Place.CHILDREN:
            await play(app, planning.childrens_plan(app.settings, app.warn))
        case Place.FRIEND:
            await play_friends(app)
        case Place.GAMES:
            if game := await Games(app):
                app.remember(game=game.key)
        case Place.RULES:
            await Rules(app, planning.setup_from(app.settings))
        case Place.RIVALS:
            if plan := await Rivals(app):
                await play(app, plan)
        case Place.HISTORY:
            await History(app)
        case Place.LAB:
            await Lab(app)
        case Place.PROFILES:
            await Profiles(app)
        case Place.SETTINGS:
            await SettingsScreen(app)


async def play(app: App, plan: Plan) -> None:
    if prepared := await _prepare(app, plan):
        await play_match(app, prepared)


async def play_as_asked(app: App, plan: Plan, on_event: Callable[[Event], None]) -> None:
    """A command's match, which has no introduction."""
    # The title stays up meanwhile, and the window can be closed.
    await Job(lambda progress: equilibrium_mix(plan.setup.game))
    if ready := await _get_ready(app, plan):
        await play_match(app, ready, on_event)


async def play_friends(app: App) -> None:
    party = Party(app)
    with Seats(app, party) as seats:
        while await seats:
            with app.reporting():
                if party.form is Form.KNOCKOUT:
                    await _play_knockout(app, party)
                elif plan := await _prepare(app, party.plan(party.people)):
                    party.input = plan.setup.input
                    await play_match(app, plan)


async def _play_knockout(app: App, party: Party) -> None:
    knockout = party.unfinished or Knockout.drawn(tuple(party.people), Random())
    while await Bracket(app, knockout, party.labels):
        if not knockout.up:
            knockout = Knockout.drawn(knockout.entrants, Random())
        elif plan := await _prepare(app, party.plan(knockout.up)):
            party.input = plan.setup.input
            stage = _("Final") if knockout.is_at_final else ngettext("Semi-final", "Semi-finals", 1)
            end = await play_once(app, plan, stage, _("See the bracket"))
            # A match that was drawn or left is played again.
            if end and end.winner is not None and end.reason is EndReason.POINTS:
                party.knockout = knockout = knockout.after(Victory(end.winner, end.score))


async def _get_ready(app: App, plan: Plan) -> Plan | None:
    """The plan once a camera works and knows the game's signs, or None if the player gives up."""
    if not plan.setup.has_camera or isinstance(plan.source, Path):
        return plan
    ready = await CameraWait(app, plan)
    if ready and ready.untaught:
        if not await teach_new_signs(app, ready):
            return None
        taught = (stored_profile(profile.name, app.warn) for profile in ready.profiles)
        return replace(ready, profiles=tuple(taught))
    return ready


async def _prepare(app: App, plan: Plan) -> Plan | None:
    """All that comes before a match from the menu. The first of a game has an introduction."""
    ready = await _get_ready(app, plan)
    if ready is None or not ready.setup.players:
        return ready
    setup, name = ready.setup, _practice_name(ready)
    if name in app.skipped or name in app.settings.practised:
        return ready
    if setup.has_camera:
        return await _practise(app, ready)
    # Whoever has practised at the camera knows the rules.
    if setup.game.key not in app.settings.practised:
        if not await Rules(app, setup, is_before_match=True):
            return None
        app.remember(practised=(*app.settings.practised, name))
    return ready


async def _practise(app: App, plan: Plan) -> Plan | None:
    settings, setup = app.settings, plan.setup
    has_chosen = settings.has_chosen_calls or settings.calls != Settings().calls
    if setup.game.calling and setup.players == 1 and not has_chosen:
        if not await Calling(app, planning.settings_of(plan, settings)):
            return None
        plan = planning.with_chosen_calls(plan, app.settings)
    match await practise(app, plan):
        case None:
            return None
        case PracticeEnd.PASSED:
            app.remember(practised=(*app.settings.practised, _practice_name(plan)))
        case _:
            app.skipped.add(_practice_name(plan))
    return planning.with_fresh_profiles(plan, app.warn)


def _practice_name(plan: Plan) -> str:
    """The rules for the mouse, the friends' practice and one player's do not use each other up."""
    setup = plan.setup
    kind = " rules" if not setup.has_camera else " friends" if setup.players > 1 else ""
    return setup.game.key + kind
