"""The careful detector: a small grammar of the ways people say who was diagnosed with what."""
