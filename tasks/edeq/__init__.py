"""Filling in the EDE-Q from a subject's writings, as in eRisk's Task 3."""
