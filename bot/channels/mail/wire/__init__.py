"""Talking to the mail provider: TLS, logging in, IMAP and SMTP."""
