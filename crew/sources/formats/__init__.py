"""From bytes to plain text: one paragraph, heading, list item or table row a line."""
