"""Corpora: reading, importing, exporting and describing them."""
