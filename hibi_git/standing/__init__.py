"""Which event of a claim is in force at a commit, and which commit broke it.

The rule is `hibi_engine.standing.decide`: one commit, given its parents. `standings.Standings` is the one
way to ask. A claim that matches needs no history. For the rest, it finds an ancestor whose standing is
known, and `replay` applies the rule to each commit from there on. A side is graded again only where the
text around it differs (`carry`), and `confirm` then checks what was carried.
"""
