"""Scan a snapshot: judge the facts of its pages, and ask history about the few that need it.

    documents -> pages (cached by blob) -> facts -> doubts -> dismissals -> blame -> findings

`scanner.judge` needs no history, so it serves any snapshot. `doubts` and `blaming` read the mainline.
"""
