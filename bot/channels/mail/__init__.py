"""Play by email: IMAP in, SMTP out."""
