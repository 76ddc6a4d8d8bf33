"""The three history reports as rows of text, and as pages and pictures."""
