"""The rules card: what beats what, the rules in words, and a line of history."""

from collections.abc import Callable

from handmorra.games import Game, ShapeGame
from handmorra.referee.setup import Setup
from handmorra.ui.app import App
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import columns, cut_bottom, inset
from handmorra.ui.scene import Scene
from handmorra.ui.scenes.morra_round import draw_morra_round, example_round
from handmorra.ui.scenes.rules_diagram import RulesDiagram, draw_rules
from handmorra.ui.words import call_prompt


class RulesScene(Scene):
    """With `then`, it comes before a first match, and leads on to it."""

    def __init__(self, app: App, setup: Setup, then: Callable[[], None] | None = None) -> None:
        super().__init__(app)
        game = setup.game
        self._setup, self._then = setup, then
        self._diagram = RulesDiagram(game) if isinstance(game, ShapeGame) else None
        self.ui.focus = "done"

    def draw(self) -> None:
        canvas, game = self.canvas, self._setup.game
        body, is_left = self.ui.header(game.title)
        if game.history:
            history, body = cut_bottom(body, 40)
            canvas.text(game.history, history, theme.NORMAL, theme.GOLD)
        picture, words = columns(body, [1.25, 1], 20)
        canvas.panel(picture)
        button, words = cut_bottom(words, 62, 16)
        canvas.panel(words)
        if self._diagram:
            self._diagram.draw(self.ui, inset(picture, 22), inset(words, 22))
        elif game.calling:
            draw_morra_round(canvas, inset(picture, 22), game, example_round(game), "Your rival")
            rules = _morra_rules(game, self._setup)
            draw_rules(canvas, inset(words, 22), [(rule, theme.GOLD) for rule in rules])
        is_read = self.ui.button(
            "done", button, "Play" if self._then else "Got it", primary=True, size=28
        )
        if is_read or is_left:
            self.app.pop()
        if is_read and self._then:
            self._then()


def _morra_rules(game: Game, setup: Setup) -> list[str]:
    """The call is asked for as the match will ask for it."""
    show, _, *scoring = game.rules
    asked = [call_prompt(setup)]
    if game.calling and game.calling.is_total and setup.calls != "voice":
        asked.append("That guess plus your own fingers is your call: the total of both hands.")
    return [show, *asked, *scoring]
