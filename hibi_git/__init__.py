"""Keeps documentation honest: anchors sentences to code, in git notes."""

__version__ = "0.1.0"
