"""The lab: simulated play against each opponent, and any game's matrix."""

from handmorra.ui.scenes.lab.scene import LabScene

__all__ = ["LabScene"]
