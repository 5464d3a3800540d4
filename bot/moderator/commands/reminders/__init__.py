"""Who is awaited and for how long: reminders, digests and deadlines, by each person's own clock."""
