"""Going through what gates, one change at a time.

agenda.py groups the stale claims by change, and each is a `Question`. A `Session` writes the answers, which
come from a person (dialogue.py) or from certain corrections (fixing.py). as_json.py lists them for others.
"""
