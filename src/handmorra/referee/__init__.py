"""The referee: a state machine from observations to events, with no clock, device or screen."""
