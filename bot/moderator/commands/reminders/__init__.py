"""Reminders and deadlines, by each person's own clock."""
