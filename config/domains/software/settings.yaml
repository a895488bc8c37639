# yaml-language-server: $schema=../../schemas/settings.json
# Two origins, since a project's own documentation is often one of very few.
min_sources: 2
