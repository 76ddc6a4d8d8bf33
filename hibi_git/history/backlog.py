"""Kept until its callers are gone: `Checker.verdicts` reads history once for all the claims."""

from ..check.checker import Checker


def settle(checker: Checker) -> None:
    checker.find(checker.ledger.claims, checker.blame)
