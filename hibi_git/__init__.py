"""Keeps documentation honest: anchors sentences to code, in git notes."""

__version__ = "0.2.0.dev0"
