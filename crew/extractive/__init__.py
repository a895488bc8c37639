"""The agents' jobs without a capable model, done by word matching and small local models."""
