"""Webcams: opening one, reading its newest frame, and naming its faults."""
