"""The lesson before a first match of morra, played by the real referee on the match's board."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from handmorra.live.plan import Plan
from handmorra.storage.profiles import update_profile
from handmorra.ui.app import App
from handmorra.ui.scenes.morra_lesson import MorraLessonScene

# A delay is measured by so many throws, of the latest few, that agree to within so many seconds.
THROWS, REMEMBERED, AGREEMENT = 3, 6, 0.2


def usual_lateness(latenesses: Sequence[float]) -> float | None:
    """The median of the throws that agree with one another, once enough of them do."""
    latest = latenesses[-REMEMBERED:]
    for centre in sorted(latest, key=lambda it: abs(it - median(latest))):
        near = [it for it in latest if abs(it - centre) <= AGREEMENT]
        if len(near) >= THROWS:
            return median(near)
    return None


def keep_delay(app: App, plan: Plan, delay: float) -> None:
    with app.reporting():
        name = plan.profiles[0].name
        update_profile(name, lambda it: replace(it, delay=round(delay, 3)), app.warn)


async def give_lesson(app: App, plan: Plan) -> bool | None:
    """Whether it was finished, and not skipped. None if the player goes back."""
    ends: list[bool] = []
    await MorraLessonScene(app, plan, ends.append)
    return ends[0] if ends else None
