"""The detectors of diagnosis claims: text in, verdicts out."""
