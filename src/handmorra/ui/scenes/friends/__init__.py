"""Playing a friend: who plays, their names, and a knockout's bracket."""
