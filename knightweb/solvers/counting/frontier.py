"""Count tours by sweeping the board, keeping the number of ways to reach each frontier state.

At each turn one square leaves the frontier, and takes the moves that it still needs from among
those to later squares. This is the frontier method of Knuth's Simpath (TAOCP 7.1.4).
"""

from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.counting.plan import FrontierTurn, turns
from knightweb.solvers.counting.states import (
    BLANK,
    COMPLETE,
    DEAD,
    FINISHED,
    MATE,
    TAIL,
    UNTOUCHED,
    completed,
    ends_used,
    far_end,
    get,
    is_alive,
    is_complete,
    moves_wanted,
    put,
    tied,
    using_end,
)
from knightweb.solvers.counting.tables import (
    State,
    new_batch_line,
    next_rows,
    one_way_to,
    total_ways,
)
from knightweb.solvers.kernels import inline_kernel, kernel, no_alloc_kernel
from knightweb.solvers.tours.board_graph import BoardGraph


class TurnRules(NamedTuple):
    """A turn, in the form the kernels read. `ends` are sets of the tour's free ends, as bits."""

    slot: int  # of the square that leaves
    ends: int  # those that it may be
    later_slots: Array  # of its neighbours that stay
    later_ends: Array
    later_chances: Array  # how many other moves each will still be offered
    entering: State  # a TAIL for each fixed end that joins the frontier now
    closed: bool
    may_complete: bool  # every square has joined the frontier


@inline_kernel
def _joined(state: State, one: int, other: int, rules: TurnRules) -> State:
    """A strand now runs between these far ends. If both are tails, it must be the whole tour."""
    if one == TAIL and other == TAIL:
        return completed(state) if rules.may_complete else DEAD
    return tied(state, one, other)


@inline_kernel
def _with_move(state: State, there: int, rules: TurnRules) -> State:
    """With the move from the leaving square to the one in slot `there`."""
    if is_complete(state) or get(state, there) == FINISHED:
        return DEAD
    one, other = far_end(state, rules.slot), far_end(state, there)
    state = put(put(state, rules.slot, FINISHED), there, FINISHED)
    if one == MATE + there:  # a loop, which is the whole tour or nothing
        return completed(state) if rules.closed and rules.may_complete else DEAD
    return _joined(state, one, other, rules)


@inline_kernel
def _with_end(state: State, rules: TurnRules) -> State:
    """With the leaving square as an end of the tour."""
    unused = rules.ends & ~ends_used(state)
    if is_complete(state) or not unused:
        return DEAD
    one = far_end(state, rules.slot)
    first_unused = unused & -unused
    state = put(using_end(state, first_unused), rules.slot, FINISHED)
    return _joined(state, one, TAIL, rules)


@inline_kernel
def _can_be_served(state: State, rules: TurnRules) -> bool:
    """Whether each later neighbour can still get its moves. Branches here would be mispredicted."""
    served = True
    for later in range(len(rules.later_slots)):
        may_end = (rules.later_ends[later] & ~ends_used(state)) != 0
        chances = rules.later_chances[later] + int(may_end)
        served &= moves_wanted(state, rules.later_slots[later]) <= chances
    return served


@inline_kernel
def _offer(batch: Array, lines: int, state: State, rules: TurnRules, origin: int) -> int:
    """List a successor, with the leaving square's slot freed. Returns the lines now in use."""
    new_batch_line(batch, lines, put(state, rules.slot, UNTOUCHED), origin)
    return lines + int(_can_be_served(state, rules))


@no_alloc_kernel
def _finish(
    batch: Array, lines: int, state: State, rules: TurnRules, first: int, origin: int
) -> int:
    """Every way to give the leaving square its last move, from its neighbour `first` on."""
    for later in range(first, len(rules.later_slots)):
        moved = _with_move(state, rules.later_slots[later], rules)
        if is_alive(moved):
            lines = _offer(batch, lines, moved, rules, origin)
    ended = _with_end(state, rules)
    if is_alive(ended):
        lines = _offer(batch, lines, ended, rules, origin)
    return lines


@inline_kernel
def _successors(batch: Array, lines: int, source: Array, row: int, rules: TurnRules) -> int:
    state = (source[row, 0] | rules.entering[0], source[row, 1] | rules.entering[1])
    wanted = moves_wanted(state, rules.slot)
    if wanted == 0:
        return _offer(batch, lines, state, rules, row)
    if wanted == 1:
        return _finish(batch, lines, state, rules, 0, row)
    for later in range(len(rules.later_slots)):
        begun = _with_move(state, rules.later_slots[later], rules)
        if is_alive(begun):
            lines = _finish(batch, lines, begun, rules, later + 1, row)
    return lines


@kernel
def _list_successors(source: Array, batch: Array, rules: TurnRules) -> int:
    lines = 0
    for row in range(len(source)):
        lines = _successors(batch, lines, source, row, rules)
    return lines


def _free_ends(board_graph: BoardGraph) -> Array:
    """For each vertex, the free ends of the tour that it may be, as bits."""
    ends = np.zeros(board_graph.count, np.int64)
    if board_graph.closed:
        return ends
    colours = list(board_graph.end_colours())
    for fixed in board_graph.ends:
        colours.remove(board_graph.colour[fixed])
    for end, colour in enumerate(colours):
        ends[board_graph.colour == colour] |= 1 << end
    ends[board_graph.ends] = 0
    return ends


def _rules(turn: FrontierTurn, board_graph: BoardGraph, free_ends: Array) -> TurnRules:
    entering: State = BLANK
    for vertex, slot in turn.entering:
        if vertex in board_graph.ends and not board_graph.closed:
            entering = put(entering, slot, TAIL)
    return TurnRules(
        slot=turn.slot,
        ends=int(free_ends[turn.vertex]),
        later_slots=np.array(turn.slots, np.int64),
        later_ends=free_ends[turn.later],
        later_chances=np.array(turn.chances, np.int64),
        entering=entering,
        closed=board_graph.closed,
        may_complete=turn.all_entered,
    )


def count_by_frontier(board_graph: BoardGraph, order: Array, budget: Budget) -> int:
    """Loops, or strands between the ends, whichever way they are walked. Clues are ignored."""
    free_ends = _free_ends(board_graph)
    rows = one_way_to(BLANK)
    for done, turn in enumerate(turns(board_graph.graph, order)):
        budget.check(f"Counting: square {done + 1:,} of {len(order):,}, {len(rows):,} states")
        rows = next_rows(rows, _list_successors, _rules(turn, board_graph, free_ends), budget)
        if not len(rows):
            return 0
    return total_ways(rows[rows[:, 1] == COMPLETE])
