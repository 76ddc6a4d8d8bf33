"""Which event of a claim is in force at a commit, and which commit broke it."""
