"""The match screen. `view` and `board` know only events, so a replay is drawn by them too."""
