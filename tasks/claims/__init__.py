"""Diagnosis claims: the conditions, the two detectors, and their review by people."""
