"""The first screen, and the games, rivals, record and settings behind it."""
