"""The workspace: shards, the runner that makes them, and their publication."""
