"""What the menu shows of the settings and the profile, worked out once and not in every frame."""

from handmorra.referee.setup import Setup
from handmorra.storage.profiles import Profile
from handmorra.storage.settings import Settings
from handmorra.ui.app import App
from handmorra.ui.planning import first_profile, is_on_ladder, setup_from


class Choices:
    """Make one on entering a screen, since a match or another window may change the profile."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.profile: Profile = first_profile(app.settings, app.warn)
        self._made: tuple[Settings, Setup] | None = None

    @property
    def setup(self) -> Setup:
        """The match that Play would begin."""
        settings = self._app.settings
        if self._made is None or self._made[0] is not settings:
            self._made = settings, setup_from(settings, self.profile.record)
        return self._made[1]

    @property
    def is_ladder(self) -> bool:
        return is_on_ladder(self._app.settings)
