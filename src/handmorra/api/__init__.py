"""The public Python interface, work on files in batches, and the pytest plugin."""
