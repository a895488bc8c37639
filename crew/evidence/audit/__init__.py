"""Checking a writer's sentences against the claims that they cite. `drafts.py` is the way in."""
