"""Webcams: choosing one, opening it, reading its newest frame, and naming its faults."""
