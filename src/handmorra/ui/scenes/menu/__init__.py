"""The first screen, and the settings behind it."""
