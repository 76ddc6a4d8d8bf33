"""Programs that a repository supplies: resolvers and verifiers."""
