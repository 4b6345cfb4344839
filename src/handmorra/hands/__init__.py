"""Hands as landmarks, and what they show."""

from handmorra.hands.advice import advise
from handmorra.hands.dwell import Dwell
from handmorra.hands.hand import FINGERS, PALM, WRIST, Hand, Points, Posture
from handmorra.hands.movement import Movement
from handmorra.hands.reading import NONE, Reading
