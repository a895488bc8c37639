"""Sentences, words, figures and languages: what code can read in a text without a model."""
