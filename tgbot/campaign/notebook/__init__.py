"""The GM's notebook as values: pages, their Markdown, random tables and clocks."""
