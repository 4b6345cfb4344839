"""What every screen is drawn with: theme, canvas, widgets, the glove and the camera view."""

from handmorra.ui.kit.camera_view import CameraView, Marked, draw_advice
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.inputs import DIGITS, Action, Control, legend
from handmorra.ui.kit.marks import draw_cross, draw_crown, draw_flame, draw_star, draw_tick
from handmorra.ui.kit.portraits import Expression, draw_portrait
from handmorra.ui.kit.theme import Color
from handmorra.ui.kit.ui import Listing, Pager, Ui
