"""The ways through the stages: researching a topic, and checking claims."""
