"""The stages of every flow, as plain functions."""
