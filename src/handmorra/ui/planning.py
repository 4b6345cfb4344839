"""From the remembered choices to a match that can be played."""

from dataclasses import replace

from handmorra.analysis.ladder import Ladder
from handmorra.analysis.record import Record
from handmorra.errors import HandmorraError, Warn
from handmorra.games import Game
from handmorra.live.plan import Plan
from handmorra.referee import setup as limits
from handmorra.referee.setup import Setup
from handmorra.storage.games import game_by_key
from handmorra.storage.profiles import DEFAULT_NAME, Profile, chosen_profile
from handmorra.storage.settings import NEXT_ON_LADDER, Settings
from handmorra.ui.kit.layout import clamp


def calls_lack(settings: Settings, calls: str) -> str | None:
    """What this way of calling needs and these choices do not give, if anything."""
    if calls == "keys":
        return None
    needs = {
        "a morra game": game_by_key(settings.game).calling is not None,
        "one player": settings.players == 1,
        "the camera": settings.input == "camera",
        "the beat": settings.trigger == "beat" or calls != "voice",
    }
    return next((need for need, is_met in needs.items() if not is_met), None)


def language_setting(game: Game) -> str:
    """The setting that holds this game's language. Murra has its own, which starts as Italian."""
    return "murra_language" if game.key == "murra" else "language"


def language_of(settings: Settings, game: Game) -> str:
    return str(getattr(settings, language_setting(game)))


def is_on_ladder(settings: Settings) -> bool:
    """Whether Play begins a ladder match. At a larger table its rival is met in free play."""
    return settings.opponent == NEXT_ON_LADDER and settings.players == _computers(settings) == 1


def setup_from(settings: Settings, record: Record | None = None) -> Setup:
    """A choice that does not suit the others gives way, and is still remembered for later.

    `record` is the first player's, and says who is next on the ladder.
    """
    game, players = game_by_key(settings.game), settings.players
    calls = "keys" if calls_lack(settings, settings.calls) else settings.calls
    computers = _computers(settings)
    next_rival = Ladder(record or Record(), game.key).next_rival
    # The ladder is climbed at the usual points: a match to 1 would be a toss of a coin.
    points = {} if is_on_ladder(settings) else settings.points
    setup = Setup(
        game=game,
        opponent=next_rival.id if settings.opponent == NEXT_ON_LADDER else settings.opponent,
        points=min(points.get(game.key, game.default_points), limits.MAX_POINTS),
        tempo=game.voice_tempo if calls == "voice" else game.default_tempo,
        trigger=settings.trigger,
        relaxed=settings.relaxed,
        input=settings.input,
        calls=calls,
        left_handed=settings.left_handed and calls == "hand",
        language=language_of(settings, game),
        players=players,
        computers=computers,
        teams=settings.teams and players + computers == limits.MAX_SEATS,
    )
    tempo = settings.tempo.get(game.key, setup.tempo)
    return replace(setup, tempo=clamp(tempo, limits.MIN_TEMPO, setup.top_tempo))


def profile_name(settings: Settings, seat: int) -> str:
    return settings.profiles[seat] if seat < len(settings.profiles) else DEFAULT_NAME


def first_profile(settings: Settings, warn: Warn) -> Profile:
    """The profile whose ladder and record the menu shows."""
    return _stored(profile_name(settings, 0), warn)


def plan_from(settings: Settings, warn: Warn) -> Plan:
    names = [profile_name(settings, seat) for seat in range(settings.players)]
    profiles = tuple(_stored(name, warn) for name in names)
    plan = Plan(
        setup=setup_from(settings, profiles[0].record if profiles else None),
        remembers=True,
        is_ladder=is_on_ladder(settings),
    )
    return _with_profiles(plan, profiles) if profiles else plan


def for_endurance(settings: Settings) -> Settings:
    """Endurance is always alone, at the camera and on the beat."""
    return replace(settings, players=1, computers=1, input="camera", trigger="beat")


def endurance_plan(settings: Settings, warn: Warn) -> Plan:
    """A run of the chosen morra game."""
    plan = plan_from(for_endurance(settings), warn)
    setup = replace(plan.setup, endurance=True, tempo=limits.STARTING_TEMPO)
    return replace(plan, setup=setup, is_ladder=False)


def with_fresh_profiles(plan: Plan, warn: Warn) -> Plan:
    """The menu's plan, with its profiles as they are stored now. A command's is left alone."""
    if not (plan.remembers and plan.profiles):
        return plan
    return _with_profiles(plan, tuple(_stored(profile.name, warn) for profile in plan.profiles))


def _with_profiles(plan: Plan, profiles: tuple[Profile, ...]) -> Plan:
    delay = clamp(profiles[0].delay, -limits.MAX_DELAY, limits.MAX_DELAY)
    return replace(plan, profiles=profiles, setup=replace(plan.setup, delay=delay))


def _computers(settings: Settings) -> int:
    players = settings.players
    return int(
        clamp(settings.computers, max(0, limits.MIN_SEATS - players), limits.MAX_SEATS - players)
    )


def _stored(name: str, warn: Warn) -> Profile:
    try:
        return chosen_profile(name, warn)
    except HandmorraError as error:
        warn(str(error))
        return Profile(DEFAULT_NAME)
