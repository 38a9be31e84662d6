"""What a widget shows: a board, some words and some charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..game import Game
from ..pictures import svg
from ..pictures.board import board_alone
from ..pictures.svg import GREY, Picture

WIDTH, HEIGHT = 440, 400  # of each half of a still


@dataclass(frozen=True)
class View:
    """The parts are kept apart, so that a page can lay them out to suit its width."""

    game: Game | None
    headline: str
    remarks: Sequence[str] = ()
    charts: Sequence[Picture] = ()
    marks: Mapping[str, Any] = field(default_factory=dict)  # what `board_alone` draws on the board

    @cached_property
    def board(self) -> Picture | None:
        """The game's board, with its marks."""
        return board_alone(self.game, **self.marks) if self.game else None

    @property
    def rules(self) -> str:
        """The small print."""
        return f"Rules: {self.game}." if self.game else ""

    def still(self) -> Picture:
        """All the parts in one picture."""
        width = WIDTH if self.board else 2 * WIDTH
        words = [svg.paragraph(self.headline, width, 23, font_weight="bold")]
        words += [svg.paragraph(remark, width, 15) for remark in self.remarks]
        if not self.board:
            return svg.stack(*words, *([svg.beside(*self.charts)] if self.charts else []))
        side = svg.stack(*words, *self.charts, svg.paragraph(self.rules, width, 13, fill=GREY))
        return svg.beside(_fitted(self.board), _fitted(side))


def _fitted(picture: Picture) -> Picture:
    picture = picture.scaled(min(WIDTH / picture.width, HEIGHT / picture.height, 1))
    corner = complex(WIDTH - picture.width, HEIGHT - picture.height) / 2
    return Picture(picture.placed(corner), WIDTH, HEIGHT, picture.alt)
