# What `crewai run` starts. There is nothing to tune here: agents, tasks and settings are in the files beside it.
schema: crewai.flow/v1
name: twosource
config:
  suppress_flow_events: true
# Inputs are the topic and the flags of `twosource run`:
#   crewai run --inputs '{"topic": "Why is the sky blue?", "depth": "quick"}'
# They have no schema here, because CrewAI would drop a misspelt one and run on without it.
state:
  type: dict
methods:
  research:
    start: true
    do:
      call: code
      ref: crew.cli.entry:research
