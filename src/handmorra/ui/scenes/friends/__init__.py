"""Playing a friend: who plays, their names, and a knockout's bracket."""

from handmorra.ui.scenes.friends.scene import FriendsScene

__all__ = ["FriendsScene"]
