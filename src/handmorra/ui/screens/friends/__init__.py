"""Playing friends: who sits at the table, and a knockout's bracket."""
