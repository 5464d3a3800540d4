"""From the bytes of a mail to what its sender newly wrote. Nothing here touches a server or the database."""
