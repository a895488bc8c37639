# yaml-language-server: $schema=../schemas/agents.json
# The crew for your domain. Reword what your field needs, and delete the rest: it then comes from the defaults.
# {topic}, {today} and {language} work in any text.

query_planner:
  role: Query Planner
  # goal: The questions that someone in your field always asks.

searcher:
  role: Searcher
  # backstory: The kinds of source that your field respects, and those that it does not.

reader:
  role: Reader and Note-taker
  # goal: What must be noted with each fact, such as its jurisdiction or its unit.

fact_checker:
  role: Fact-Checker
  # backstory: The things that outsiders mistake for each other.

report_writer:
  role: Report Writer
  # backstory: Who reads the report, and what they want first.
