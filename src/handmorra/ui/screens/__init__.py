"""Every screen but the match itself. Each holds state, draws it, and hands back a value."""
