"""What is being written to somebody."""

from dataclasses import dataclass, field

from bot.messages import Address, Button, File
from bot.store.records import Question, Sketch
from engine.errors import TurntableError
from renderers.text.document import Block, Document, Paragraph


@dataclass
class Letter:
    """A notice in the writing."""

    blocks: Document = field(default_factory=list)
    sketches: list[Sketch] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    ping: list[Address] = field(default_factory=list)
    private: bool = False  # for its one reader, even where they asked in public

    def add(self, *blocks: Block | str) -> "Letter":
        self.blocks += (Paragraph(block) if isinstance(block, str) else block for block in blocks if block)
        return self

    def join(self, other: "Letter") -> "Letter":
        self.blocks += other.blocks
        self.sketches += other.sketches
        self.files += other.files
        self.buttons += other.buttons
        self.ping += other.ping
        self.private |= other.private
        return self


class Refusal(TurntableError):
    """Nothing in the message takes effect. The reply is this letter, and may ask a question."""

    def __init__(self, *blocks: Block | str, question: Question | None = None, private: bool = False) -> None:
        super().__init__(next((block for block in blocks if isinstance(block, str)), ""))
        self.letter = Letter(private=private).add(*blocks)
        self.question = question
