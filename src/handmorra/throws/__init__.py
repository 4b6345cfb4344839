"""When a hand counts as thrown."""
