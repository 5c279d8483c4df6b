"""Choose the order in which the frontier sweeps the squares. It matters a hundredfold.

Begin with the best plain sweep, and anneal it. An order's cost is a guess at the states it
will meet: the sum, over its turns, of e to the total weight of the squares on the frontier.
"""

from bisect import insort
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from knightweb.puzzle.board import Array
from knightweb.solvers.budget import Budget
from knightweb.solvers.counting.states import SLOTS
from knightweb.solvers.kernels import inline_kernel, kernel, new_rng, no_alloc_kernel, roll
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.graph import Graph, regions, tails

# By how many of its neighbours have left the frontier: more of them allow more states.
WEIGHTS = np.array([0, 0.8, 1, 1, 1, 1, 1, 1, 1])
REACH = 48  # turns by which a square may move
TRIES_PER_SQUARE = 50
HEAT = 1.5  # at first, a try may add up to this share to the cost of the turns that it changes
PERCENT = 100
STATES_PER_TRY = 20  # a try takes as long as a few states, so this keeps planning the smaller part
MOST_TRIES = 400_000
WIDEST_TO_ANNEAL = 2 * SLOTS  # annealing does not halve a frontier


class Plan(NamedTuple):
    cost: float
    order: Array


@inline_kernel
def _gone(graph: Graph, turn_of: Array, vertex: int, turn: int) -> int:
    """How many of the vertex's neighbours have left the frontier before this turn."""
    gone = 0
    for arc in range(graph.first[vertex], graph.first[vertex + 1]):
        gone += turn_of[graph.to[arc]] < turn
    return gone


@no_alloc_kernel
def _weigh(
    graph: Graph, order: Array, turn_of: Array, weight: Array, first: int, last: int
) -> float:
    """Fill in the frontier's weight after each of these turns, and return their cost."""
    cost = 0.0
    for turn in range(first, last + 1):
        here = order[turn]
        total = weight[turn] - WEIGHTS[_gone(graph, turn_of, here, turn)]
        for arc in range(graph.first[here], graph.first[here + 1]):
            if turn_of[graph.to[arc]] > turn:
                gone = _gone(graph, turn_of, graph.to[arc], turn)
                total += WEIGHTS[gone + 1] - WEIGHTS[gone]
        weight[turn + 1] = total
        cost += np.exp(total)
    return cost


@inline_kernel
def _shift(order: Array, turn_of: Array, source: int, goal: int) -> None:
    """Move the square whose turn is `source` to the turn `goal`."""
    way = 1 if goal > source else -1
    for turn in range(source, goal, way):
        order[turn], order[turn + way] = order[turn + way], order[turn]
        turn_of[order[turn]], turn_of[order[turn + way]] = turn, turn + way


@kernel
def _anneal(graph: Graph, order: Array, turn_of: Array, tries: int, rng: Array) -> float:
    """Improves the order in place, and returns its cost."""
    count = len(order)
    weight, trial = np.zeros(count + 1), np.zeros(count + 1)
    _weigh(graph, order, turn_of, weight, 0, count - 1)
    for left in range(tries, 0, -1):
        source, reach = roll(rng, count), 1 + roll(rng, REACH)
        goal = min(max(source + roll(rng, 2 * reach + 1) - reach, 0), count - 1)
        first, last = min(source, goal), max(source, goal)
        before, trial[first] = 0.0, weight[first]
        for turn in range(first, last + 1):
            before += np.exp(weight[turn + 1])
        _shift(order, turn_of, source, goal)
        heat = HEAT * left / tries
        slack = heat * roll(rng, PERCENT) / PERCENT
        if _weigh(graph, order, turn_of, trial, first, last) > before * (1 + slack):
            _shift(order, turn_of, goal, source)
            continue
        for turn in range(first, last + 1):
            weight[turn + 1] = trial[turn + 1]
    return _weigh(graph, order, turn_of, weight, 0, count - 1)


def _width(graph: Graph, order: Array) -> int:
    """The most squares on the frontier at once."""
    turn = np.argsort(order)
    enters = turn.copy()
    np.minimum.at(enters, tails(graph), turn[graph.to])
    entered = np.cumsum(np.bincount(enters, minlength=len(order)))
    gone = np.arange(len(order))
    return int((entered - gone).max())


def _sweeps(board_graph: BoardGraph) -> list[Array]:
    """By rows, by columns and by distance, from either end."""
    graph, squares = board_graph.graph, board_graph.squares(np.arange(board_graph.count))
    far = int(regions(graph, 0)[1].argmax())
    keys = (squares[:, 0], squares[:, 1], regions(graph, far)[1])
    return [np.argsort(key, kind="stable")[::way] for key in keys for way in (1, -1)]


def narrow_order(board_graph: BoardGraph, budget: Budget) -> Array | None:
    """None if no order is found that the frontier's slots can hold."""
    graph, rng = board_graph.graph, new_rng(0)

    def annealed(order: Array, tries: int) -> Plan:
        budget.check("Planning the count")
        order = order.copy()
        return Plan(_anneal(graph, order, np.argsort(order), tries, rng), order)

    sweeps = [order for order in _sweeps(board_graph) if _width(graph, order) <= WIDEST_TO_ANNEAL]
    plans = sorted((annealed(order, 0) for order in sweeps), key=attrgetter("cost"))
    tries = TRIES_PER_SQUARE * board_graph.count
    while plans and tries < min(plans[0].cost / STATES_PER_TRY, MOST_TRIES):
        insort(plans, annealed(plans[0].order, tries), key=attrgetter("cost"))
        tries *= 2
    return next((plan.order for plan in plans if _width(graph, plan.order) <= SLOTS), None)
