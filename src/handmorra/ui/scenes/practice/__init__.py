"""The short, slow practice before the first match of a game."""
