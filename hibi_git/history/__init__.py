"""Claims over time: what `log`, `blame` and `history` report."""
