"""Reading text by its spelling: sentences, numbers, dates, names and questions."""
