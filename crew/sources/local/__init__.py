"""The user's own folders, as a search back end."""
