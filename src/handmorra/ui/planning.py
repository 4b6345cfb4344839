"""From the remembered choices to a match that can be played."""

from dataclasses import replace
from typing import NamedTuple

from handmorra.analysis.record import Ladder, Record
from handmorra.errors import HandmorraError, Warn
from handmorra.games import Game
from handmorra.live.plan import Plan
from handmorra.locale import _, spoken
from handmorra.opponents.rivals import PIP
from handmorra.referee import Setup
from handmorra.referee import setup as limits
from handmorra.storage.games import game_by_key
from handmorra.storage.profiles import DEFAULT_NAME, Profile, chosen_profile
from handmorra.storage.settings import NEXT_ON_LADDER, Settings
from handmorra.ui.kit.layout import clamp


class Seating(NamedTuple):
    players: int
    computers: int
    teams: bool = False


ALONE = Seating(1, 1)


def seating_of(settings: Settings) -> Seating:
    """The remembered table, with as many computers as make it playable."""
    players = settings.players
    fewest, most = max(0, limits.MIN_SEATS - players), limits.MAX_SEATS - players
    computers = int(clamp(settings.computers, fewest, most))
    return Seating(players, computers, settings.teams and computers == most)


def calls_lack(settings: Settings, calls: str) -> str | None:
    """Why one player cannot call this way with these choices, if they cannot."""
    if calls != "keys" and settings.input != "camera":
        return _("This needs the camera.")
    if calls == "voice" and settings.trigger != "beat":
        return _("This needs throwing on the beat, which is in Settings.")
    return None


def language_setting(game: Game) -> str:
    """The setting that holds this game's language. Murra has its own, which starts as Italian."""
    return "murra_language" if game.key == "murra" else "language"


def language_of(settings: Settings, game: Game) -> str:
    usual = spoken().language if spoken().language in limits.LANGUAGES else "en"
    return str(getattr(settings, language_setting(game)) or usual)


def is_on_ladder(settings: Settings, seating: Seating = ALONE) -> bool:
    """At a larger table, the ladder's rival is met in free play."""
    return settings.opponent == NEXT_ON_LADDER and seating == ALONE


def setup_from(settings: Settings, record: Record | None = None, seating: Seating = ALONE) -> Setup:
    """A choice that does not suit the others gives way, and is still remembered for later.

    `record` is the first player's, and says who is next on the ladder.
    """
    game = game_by_key(settings.game)
    may_choose = game.calling and seating.players == 1 and not calls_lack(settings, settings.calls)
    calls = settings.calls if may_choose else "keys"
    next_rival = Ladder(record or Record(), game.key).next_rival
    # The ladder is climbed at the usual points: a match to 1 would be a toss of a coin.
    points = {} if is_on_ladder(settings, seating) else settings.points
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
        **seating._asdict(),
    )
    tempo = settings.tempo.get(game.key, setup.tempo)
    return replace(setup, tempo=clamp(tempo, limits.MIN_TEMPO, setup.top_tempo))


def profile_name(settings: Settings, seat: int) -> str:
    return settings.profiles[seat] if seat < len(settings.profiles) else DEFAULT_NAME


def first_profile(settings: Settings, warn: Warn) -> Profile:
    """The profile whose ladder and record the menu shows."""
    return _stored(profile_name(settings, 0), warn)


def plan_from(settings: Settings, warn: Warn, seating: Seating = ALONE) -> Plan:
    profiles = tuple(_stored(profile_name(settings, seat), warn) for seat in range(seating.players))
    plan = Plan(
        setup=setup_from(settings, profiles[0].record if profiles else None, seating),
        remembers=True,
        is_ladder=is_on_ladder(settings, seating),
    )
    return _with_profiles(plan, profiles) if profiles else plan


def childrens_plan(settings: Settings, warn: Warn) -> Plan:
    """Pip and Relaxed, at the game's usual points and tempo whatever a grown-up has chosen."""
    return plan_from(replace(settings, opponent=PIP.id, relaxed=True, points={}, tempo={}), warn)


def endurance_plan(settings: Settings, warn: Warn) -> Plan:
    """A run of the chosen morra game, which is always at the camera and on the beat."""
    plan = plan_from(replace(settings, input="camera", trigger="beat"), warn)
    setup = replace(plan.setup, endurance=True, tempo=limits.STARTING_TEMPO)
    return replace(plan, setup=setup, is_ladder=False)


def settings_of(plan: Plan, settings: Settings) -> Settings:
    """The settings, but for the way of throwing that this match has already."""
    return replace(settings, input=plan.setup.input, trigger=plan.setup.trigger)


def with_chosen_calls(plan: Plan, settings: Settings) -> Plan:
    chosen, setup = setup_from(settings_of(plan, settings)), plan.setup
    tempo = setup.tempo if setup.endurance else chosen.tempo
    setup = replace(setup, calls=chosen.calls, left_handed=chosen.left_handed, tempo=tempo)
    return replace(plan, setup=replace(setup, language=chosen.language))


def with_fresh_profiles(plan: Plan, warn: Warn) -> Plan:
    """The menu's plan, with its profiles as they are stored now. A command's is left alone."""
    if not (plan.remembers and plan.profiles):
        return plan
    return _with_profiles(plan, tuple(_stored(profile.name, warn) for profile in plan.profiles))


def _with_profiles(plan: Plan, profiles: tuple[Profile, ...]) -> Plan:
    return replace(plan, profiles=profiles, setup=replace(plan.setup, delay=profiles[0].delay))


def _stored(name: str, warn: Warn) -> Profile:
    try:
        return chosen_profile(name, warn)
    except HandmorraError as error:
        warn(str(error))
        return Profile(DEFAULT_NAME)
