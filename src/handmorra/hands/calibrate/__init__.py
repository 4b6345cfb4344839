"""Fitting the classifier to one player's hand."""
