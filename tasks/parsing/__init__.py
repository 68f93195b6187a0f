"""Dependency trees for a corpus's posts."""
