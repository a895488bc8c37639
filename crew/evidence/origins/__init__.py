"""Which sources count as one voice. `grouping.py` is the way in."""
