"""Encoders, classifiers, the parser and metrics: arrays and text in, arrays out."""
