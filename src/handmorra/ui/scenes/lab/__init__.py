"""The lab: simulated play against each opponent, and any game's matrix."""
