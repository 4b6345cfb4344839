"""The loop that joins devices, referee and recorder."""
