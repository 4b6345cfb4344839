"""From the remembered choices to a match that can be played."""

from collections.abc import Callable
from dataclasses import replace

from handmorra.engine.setup import MAX_DELAY, MAX_POINTS, MAX_SEATS, MIN_SEATS, MIN_TEMPO, Setup
from handmorra.errors import HandmorraError
from handmorra.games import MorraGame
from handmorra.live.plan import Plan
from handmorra.storage.games import game_by_key
from handmorra.storage.profiles import DEFAULT_NAME, Profile, chosen_profile
from handmorra.storage.settings import Settings
from handmorra.ui.kit.easing import clamp

Warn = Callable[[str], None]


def voice_lacks(settings: Settings) -> str | None:
    """What calling aloud needs and these choices do not give, if anything."""
    needs = {
        "a morra game": isinstance(game_by_key(settings.game), MorraGame),
        "one player": settings.players == 1,
        "the camera": settings.input == "camera",
        "the beat": settings.trigger == "beat",
    }
    return next((need for need, is_met in needs.items() if not is_met), None)


def setup_from(settings: Settings) -> Setup:
    """A choice that does not suit the others gives way, and is still remembered for later."""
    game, players = game_by_key(settings.game), settings.players
    calls = "keys" if voice_lacks(settings) else settings.calls
    computers = int(clamp(settings.computers, max(0, MIN_SEATS - players), MAX_SEATS - players))
    setup = Setup(
        game=game,
        opponent=settings.opponent,
        points=min(settings.points.get(game.key, game.default_points), MAX_POINTS),
        tempo=game.voice_tempo if calls == "voice" else game.default_tempo,
        trigger=settings.trigger,
        input=settings.input,
        calls=calls,
        players=players,
        computers=computers,
        teams=settings.teams and players + computers == MAX_SEATS,
    )
    tempo = clamp(settings.tempo.get(game.key, setup.tempo), MIN_TEMPO, setup.top_tempo)
    return replace(setup, tempo=tempo)


def profile_name(settings: Settings, seat: int) -> str:
    return settings.profiles[seat] if seat < len(settings.profiles) else DEFAULT_NAME


def plan_from(settings: Settings, warn: Warn) -> Plan:
    profiles = tuple(Profile(profile_name(settings, seat)) for seat in range(settings.players))
    plan = Plan(
        setup=setup_from(settings), source=settings.camera, profiles=profiles, remembers=True
    )
    return with_fresh_profiles(plan, warn)


def with_fresh_profiles(plan: Plan, warn: Warn) -> Plan:
    """The menu's plan, with its profiles as they are stored now. A command's is left alone."""
    if not (plan.remembers and plan.profiles):
        return plan
    profiles = tuple(_stored(profile.name, warn) for profile in plan.profiles)
    delay = clamp(profiles[0].delay, -MAX_DELAY, MAX_DELAY)
    return replace(plan, profiles=profiles, setup=replace(plan.setup, delay=delay))


def _stored(name: str, warn: Warn) -> Profile:
    try:
        return chosen_profile(name, warn)
    except HandmorraError as error:
        warn(str(error))
        return Profile(DEFAULT_NAME)
