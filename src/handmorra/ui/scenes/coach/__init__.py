"""The coach's screen."""

from handmorra.ui.scenes.coach.scene import CoachScene

__all__ = ["CoachScene"]
