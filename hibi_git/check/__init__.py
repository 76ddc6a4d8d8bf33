"""The checker: which event is in force in a snapshot, and what its sides resolve to."""
