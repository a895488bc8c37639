"""Choosing a model, and the models that run on this machine."""
