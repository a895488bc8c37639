"""What keeps a run accountable: its budget, journal, notices and threads."""
