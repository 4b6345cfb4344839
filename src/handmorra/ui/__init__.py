"""The pygame window."""

from handmorra.ui.app import App
from handmorra.ui.display import display_problem
from handmorra.ui.screen import Card, Flow, Job, Progress, Screen
