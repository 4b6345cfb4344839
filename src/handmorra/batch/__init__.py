"""Recognizing and calibrating from files, outside any match."""
