"""A report that someone else wrote, as sentences with their citations."""
