# yaml-language-server: $schema=../../schemas/settings.json
# Two origins: a press release counts once, however many sites carry it.
min_sources: 2
