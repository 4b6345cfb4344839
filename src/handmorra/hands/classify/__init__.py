"""From a hand to the sign that it shows."""
