"""The stages of every flow, as plain functions."""

import os

# Arrow's allocator reads this when it is imported. Memory kept for the next part is cheaper than fresh pages.
os.environ.setdefault("MIMALLOC_PURGE_DELAY", "5000")
