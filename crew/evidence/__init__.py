"""The two-source rule, as functions that know nothing of CrewAI or the network."""
