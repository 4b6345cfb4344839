"""The game's sounds and the computer's spoken calls."""
