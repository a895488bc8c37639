"""Notes, answers, comparisons and conclusions made without a language model."""
