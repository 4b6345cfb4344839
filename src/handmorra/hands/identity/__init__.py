"""Which hand is playing, and whose it is."""
