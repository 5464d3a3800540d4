"""The live pages. They are served by a process of their own, so that no crowd of readers can delay a turn."""
