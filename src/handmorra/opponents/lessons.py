"""What a rival teaches: a hint at its tell, and the lesson of beating it, worked out for a game."""

from handmorra.games import Calling, Game, ShapeGame
from handmorra.opponents.tells import Tell, answer_to, cycle_signs, favourite_sign, shown_signs
from handmorra.theory import equilibrium_mix, solve
from handmorra.theory.mixes import ROUNDING

# A mix of more moves than this is no sentence that anyone would remember.
MAX_LISTED = 5


def tell_hint(name: str, tell: Tell, game: Game) -> str:
    """The tell, and what to do about it."""
    if game.calling:
        return _morra_hint(name, tell, game, game.calling)
    match tell:
        case Tell.FAVOURITE:
            favourite = favourite_sign(game)
            answer = _named(game, answer_to(game, favourite))
            return f"{name} keeps throwing {favourite}. Throw {answer}."
        case Tell.COPY:
            return f"{name} throws what you just threw. Beat your own last throw."
        case Tell.ANSWER:
            return f"{name} throws what beats your last throw. Throw what beats that."
        case Tell.CYCLE:
            return f"{name} goes round: {', '.join(cycle_signs(game))}. Beat the one that is next."
        case Tell.STAY_AFTER_WIN:
            order = ", ".join(shown_signs(game)[::-1][:MAX_LISTED])
            more = " and so on" * (len(game.moves) > MAX_LISTED)
            return f"{name} repeats a throw that won, and otherwise moves on: {order}{more}."


def _morra_hint(name: str, tell: Tell, game: Game, calling: Calling) -> str:
    call = "call" if calling.is_total else "guess"
    match tell:
        case Tell.FAVOURITE:
            favourite = favourite_sign(game)
            order = "Call your own fingers plus" if calling.is_total else "Guess"
            return f"{name} keeps showing {favourite} fingers. {order} {favourite}."
        case Tell.COPY:
            return f"{name} shows the fingers that you just showed. Count on that when you {call}."
        case Tell.ANSWER:
            return f"{name} expects your last fingers again. Never show the same twice running."
        case Tell.CYCLE:
            counts = ", ".join(cycle_signs(game))
            return f"{name}'s fingers go round: {counts}. Count on the next when you {call}."
        case Tell.STAY_AFTER_WIN:
            fewest, most = calling.fingers[0], calling.fingers[-1]
            return (
                f"{name} keeps the fingers that scored, and otherwise shows one fewer. "
                f"After {fewest} comes {most}."
            )


def tell_lesson(tell: Tell, game: Game) -> str:
    is_morra = game.calling is not None
    match tell:
        case Tell.FAVOURITE if is_morra:
            return "People favour an open hand, and a favourite tells your rival what to expect."
        case Tell.FAVOURITE:
            return _favourite_lesson(game)
        case Tell.COPY:
            return "Whoever copies you lets you choose their next throw for them."
        case Tell.ANSWER if is_morra:
            return "People often expect the fingers they have just seen, and stay a throw behind."
        case Tell.ANSWER:
            return "Answering the last throw only works on someone who repeats it."
        case Tell.CYCLE:
            return "Changing every time is not the same as surprising: an order can be learnt."
        case Tell.STAY_AFTER_WIN:
            return "A throw that has just won is no luckier, and staying with it gives you away."


def _favourite_lesson(game: Game) -> str:
    favourite = favourite_sign(game)
    row = game.payoffs[game.moves.index(favourite)]
    for better, gains in zip(game.moves, game.payoffs, strict=True):
        if (gains >= row).all() and (gains > row).any():
            instead = _named(game, better)
            return f"Never throw {favourite}: whatever it meets, {instead} does as well or better."
    answer = answer_to(game, favourite)
    return f"Any favourite can be beaten: whoever sticks to {favourite} loses to {answer}."


def _named(game: Game, shape: str) -> str:
    return game.noun(shape) if isinstance(game, ShapeGame) else shape


def tally_hint(name: str, game: Game) -> str:
    if game.calling:
        return (
            f"{name} expects the fingers that you show most, and shows those that you expect "
            "least. Turn to your rarest fingers and your rarest guess."
        )
    return f"{name} throws what beats your most frequent throw so far. Throw what beats that."


def mix_lesson(game: Game) -> str:
    """The equilibrium, which no tally can gain on, as a recipe."""
    return f"No tally gains on this mix, in a random order: {_recipe(game)}."


def _recipe(game: Game) -> str:
    if game.calling and game.calling.is_total:
        return "every number of fingers, and every guess at the rival's, equally often"
    corners = solve(game.payoffs).rows.corners
    shares = corners[0] if corners else equilibrium_mix(game)
    played = {
        move: share for move, share in zip(game.moves, shares, strict=True) if share > ROUNDING
    }
    if len(played) > MAX_LISTED or not corners:
        is_even = len(played) == len(game.moves) and max(shares) - min(shares) < 1e-6
        return "every sign equally often" if is_even else "the one that the Lab shows"
    ratio = ":".join(map(str, played.values()))
    if game.calling:
        throws = [f"show {shown} and guess {call}" for shown, call in map(game.split, played)]
        return f"{', '.join(throws)}, in the ratio {ratio}"
    *firsts, last = played
    if not firsts:
        return f"nothing but {last}"
    how = "equally often" if len(set(played.values())) == 1 else f"in the ratio {ratio}"
    return f"{', '.join(firsts)} and {last} {how}"
