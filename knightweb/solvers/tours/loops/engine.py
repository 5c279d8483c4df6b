"""Tours with no clues: cover the board with loops, then merge them or show why they cannot."""

from knightweb.puzzle.board import Array
from knightweb.puzzle.verdicts import NOTHING_LEFT, Reason
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours.board_graph import BoardGraph
from knightweb.solvers.tours.loops.circuit import Circuit, circuit_of, tour_of
from knightweb.solvers.tours.loops.cover import begin_cover, complete_cover
from knightweb.solvers.tours.loops.exact import decide
from knightweb.solvers.tours.loops.forcing import drop_shortcuts, settle_moves
from knightweb.solvers.tours.loops.merging import merge_loops
from knightweb.solvers.tours.loops.patches import decide_nearby
from knightweb.solvers.tours.reasons import deep
from knightweb.solvers.tours.reasons.quick import bottleneck

FIRST_PATIENCE, SECOND_PATIENCE = 100, 300
VERTICES_TO_A_TRY = 8  # a larger board earns more patience, since what comes next costs more
FORCING_ROUNDS = 100


def loop_tour(board_graph: BoardGraph, rng: Array, budget: Budget) -> Array | Reason:
    """The graph must have passed `quick_reason`. Its clues are not looked at."""
    circuit = circuit_of(board_graph)
    budget.check("Covering the board with loops")
    begin_cover(circuit, rng)
    if not complete_cover(circuit, budget):
        return bottleneck(board_graph) or deep.shortage(board_graph, circuit) or NOTHING_LEFT
    budget.check("Merging the loops")
    if merge_loops(circuit, rng, FIRST_PATIENCE, budget):
        return tour_of(circuit, board_graph)
    if reason := bottleneck(board_graph) or _follow_forced_moves(board_graph, circuit, budget):
        return reason
    budget.check("Merging the stubborn loops")
    if _merge_stubborn_loops(circuit, rng, budget):
        return tour_of(circuit, board_graph)
    return deep.wide_bottleneck(board_graph) or NOTHING_LEFT


def _merge_stubborn_loops(circuit: Circuit, rng: Array, budget: Budget) -> bool:
    """False only if it is proved that they cannot be merged."""
    if merge_loops(circuit, rng, SECOND_PATIENCE + circuit.count // VERTICES_TO_A_TRY, budget):
        return True
    merged = decide_nearby(circuit, rng, budget)
    return decide(circuit, rng, budget) if merged is None else merged


def _follow_forced_moves(
    board_graph: BoardGraph, circuit: Circuit, budget: Budget
) -> Reason | None:
    for _ in range(FORCING_ROUNDS):
        budget.check("Following the forced moves")
        settle_moves(circuit)
        if reason := deep.split(board_graph, circuit):
            return reason
        if not drop_shortcuts(circuit):
            break
        if not complete_cover(circuit, budget):
            return deep.forced_shortage(board_graph, circuit)
    return None
