"""The public Python interface, which `handmorra` exports, and the pytest plugin."""
