"""The lesson before a first match of morra: how to call, two guided rounds, and the beat."""
