"""Replay a prepared page of the lab one move at a time, so that a clicker's two keys can draw and ask."""

from entropy_gui._frozen import replace
from entropy_gui._sandbox.lab.questions import ask, can_ask, is_found
from entropy_gui._sandbox.state import Game, Lab, LabPage

_SINGLE_DRAWS = 5  # these are drawn one by one, and the rest in one run
_USUAL_DRAWS = 1000
_MAX_GAMES = 10


def rewound(lab: Lab) -> Lab:
    """Return the lab before its first draw and its first question."""
    return replace(lab, draws=0, game=Game())


def _moves(lab: Lab, prepared: Lab) -> list[Lab]:
    """List the states of the page from its start up to the prepared one, or a usual one if nothing was played."""
    if lab.page is not prepared.page:
        return []
    if lab.page is LabPage.DRAW:
        last = prepared.draws or _USUAL_DRAWS
        return [replace(lab, draws=count) for count in (*range(min(last, _SINGLE_DRAWS + 1)), last)]
    moves = [replace(lab, game=Game())]
    if lab.page is LabPage.QUESTIONS and lab.at_once == 1 and not is_found(moves[0]) and can_ask(moves[0]):
        while moves[-1].game.rounds < min(max(prepared.game.rounds, 1), _MAX_GAMES):
            moves.append(ask(moves[-1]))
        return moves
    return []


def _progress(lab: Lab) -> tuple[int, ...]:
    """Return a key that grows with every move. A new game comes after the end of the one before it."""
    if lab.page is LabPage.DRAW:
        return (lab.draws,)
    return (lab.game.rounds, -1 if is_found(lab) else lab.game.asked)


def next_move(lab: Lab, prepared: Lab) -> Lab | None:
    return next((move for move in _moves(lab, prepared) if _progress(move) > _progress(lab)), None)


def previous_move(lab: Lab, prepared: Lab) -> Lab | None:
    return next((move for move in reversed(_moves(lab, prepared)) if _progress(move) < _progress(lab)), None)


def last_move(lab: Lab, prepared: Lab) -> Lab:
    return [lab, *_moves(lab, prepared)][-1]
