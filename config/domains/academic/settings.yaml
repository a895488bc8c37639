# yaml-language-server: $schema=../../schemas/settings.json
# Two origins: papers count as one when they share authors, wherever they are hosted.
min_sources: 2
