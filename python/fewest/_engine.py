"""Asking a native engine: one question or a batch, here or on a cluster."""

import json
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._input import Question
from ._settings import Meter, limits

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Recipe:
    """All that another process needs to make the same engine."""

    kind: Literal["perm", "lights", "cards"]
    #: As JSON.
    rules: str
    #: For `perm`, one of these two.
    built_in: str = ""
    definition: str = ""

    def build(self) -> _native.Engine:
        if self.kind == "lights":
            return _native.Engine.lights(self.rules)
        if self.kind == "cards":
            return _native.Engine.cards(self.rules)
        if self.built_in:
            return _native.Engine.perm(_native.Puzzle.open(self.built_in), self.rules)
        return _native.Engine.perm(_native.Puzzle.from_definition(self.definition), self.rules)


class Engine:
    """A native engine, and the settings that its calls have unless they give their own."""

    def __init__(
        self, recipe: Recipe, settings: Mapping[str, Any], native: _native.Engine | None = None
    ) -> None:
        limits(settings)
        self.recipe, self.settings = recipe, dict(settings)
        self._native = native or recipe.build()

    def __reduce__(self) -> tuple[object, ...]:
        return Engine, (self.recipe, self.settings)

    def ask(self, command: Mapping[str, Any], question: str, settings: Mapping[str, Any]) -> str:
        settings = {**self.settings, **settings}
        allowed = json.dumps(limits(settings))
        with Meter(settings, 1) as meter:
            answer = self._native.ask(json.dumps(command), question, allowed, meter)
            meter.finish()
        return answer

    def ask_many(
        self,
        command: Mapping[str, Any],
        questions: list[Question],
        settings: Mapping[str, Any],
        client: "Client | None" = None,
    ) -> list[str]:
        settings = {**self.settings, **settings}
        allowed, asked = limits(settings), json.dumps(command)
        with Meter(settings, len(questions)) as meter:
            if client is None:
                answers = self._native.ask_many(asked, questions, 1, json.dumps(allowed), meter)
            else:
                from ._cluster import Job, spread

                with closing(
                    spread(client, Job(self.recipe, asked, allowed), questions, meter)
                ) as s:
                    answers = list(s)
            meter.finish()
        return answers
