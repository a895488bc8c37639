"""The two-source rule, as functions that know nothing of CrewAI or the network.

`ledger` is the way in. It keeps a `docket` for each claim and finds `leads` for it that pass the `guards`.
`hearings` put those to a `judge`, and `verdicts` sets the status by counting the `origins` of what holds.
"""
