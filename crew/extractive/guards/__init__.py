"""What code can see that a judge may overlook. `objections.py` is the way in."""
