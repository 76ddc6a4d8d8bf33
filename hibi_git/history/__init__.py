"""Claims over time: what `log`, `blame` and `history` report.

`standing` gives each claim's standing at every commit. `states` and `stale_periods` sum those up over a
`window`; `claim_log` lists one claim's turns, and `span_log` the edits from before it was recorded.
"""
