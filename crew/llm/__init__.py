"""From YAML to a CrewAI Agent and Task, and from a provider's reply to a typed one."""
