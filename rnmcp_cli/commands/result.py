"""What a command returns: a dataclass that prints itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import ClassVar

from rnmcp_cli.link.protocol import Json


@dataclass
class Result(ABC):
    """Text from the app is masked before it is put in a field, since the fields are the JSON form."""

    # Ends the sentence "To see the rest, ..." in a reply that had to be cut.
    how_to_narrow: ClassVar[str] = "ask for less"

    @abstractmethod
    def text(self) -> str: ...

    def data(self) -> Json:
        return asdict(self)

    def images(self) -> Sequence[bytes]:
        """PNG files."""
        return ()

    def has_failed(self) -> bool:
        """For a failure that has more to show than an RnmcpError's message."""
        return False


@dataclass
class Message(Result):
    message: str

    def text(self) -> str:
        return self.message
