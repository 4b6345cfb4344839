"""Training of the network that hears spoken calls: see models/voice.md."""
