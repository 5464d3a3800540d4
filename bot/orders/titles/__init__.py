"""A title's own words. Each module is named like the title's folder in the engine, and has one `WORDS`."""
