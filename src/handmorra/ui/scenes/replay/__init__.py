"""The replay viewer."""

from handmorra.ui.scenes.replay.scene import ReplayScene

__all__ = ["ReplayScene"]
