"""The audit of someone else's report: their text with each sentence marked, under a summary."""
