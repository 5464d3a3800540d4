"""What a message that does not read as orders may have meant, found among the legal moves. It is only ever asked.

`pieces` cuts the message up, `matching` finds the legal moves that account for a piece's words, and `search` fits them
into a turn. None of them knows a title: they go by its choices, its spellings and the words of its phrases.
"""
