"""Spoken calls: the numbers in English and Italian, and any words that a player teaches."""

# Samples a second. Throughout, sound is float32 mono at this rate, from -1 to 1.
RATE = 16_000
NUMBERS = range(11)
# Seconds that a clip of the rival's lasts at most. At 85 throws a minute, a longer one would run
# into the player's next call.
LONGEST_CLIP = 0.38
