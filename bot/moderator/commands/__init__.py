"""What players can ask for besides moves. Each module here is imported, and registers its commands."""
