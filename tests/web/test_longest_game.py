import random
import re

from knightweb.puzzle.board import as_squares
from knightweb.puzzle.findings import Lost
from knightweb.solvers.budget import Budget
from knightweb.solvers.tours.longest.hints import longest_hint
from tests.solvers.test_longest import most_squares, small_puzzle
from tests.support.pages import Page, link
from tests.support.reference import move_graph, plain


def playing(client, puzzle):
    return Page(client, link(puzzle, "play", kind="tour"))


def play(page, *squares):
    return page.edit(*(f"move {row},{col}" for row, col in squares))


def best_after(puzzle, moves):
    graph = move_graph(puzzle)

    def extend(route):
        closes = len(route) >= 4 and graph.has_edge(route[0], route[-1])
        whole = puzzle.target in (None, route[-1]) and (closes or not puzzle.closed)
        onward = [extend([*route, there]) for there in graph[route[-1]] if there not in route]
        return max([len(route) if whole else 0, *onward])

    return extend(moves)


def test_hints_agree_with_trying_every_way_on():
    rng, lost = random.Random(3), 0
    for puzzle in (small_puzzle(rng) for _ in range(250)):
        if not (par := most_squares(puzzle)):
            continue
        graph = move_graph(puzzle)
        moves = [puzzle.start or rng.choice(list(graph))]
        for _ in range(rng.randint(0, 6)):
            onward = [there for there in graph[moves[-1]] if there not in moves]
            if onward and moves[-1] != puzzle.target:
                moves.append(rng.choice(onward))
        advice = longest_hint(puzzle, as_squares(moves), par, Budget())
        kept = [best_after(puzzle, moves[: n + 1]) == par for n in range(len(moves))]
        if isinstance(advice, Lost):
            assert advice.lost_at == kept.index(False), (puzzle, moves)
            lost += 1
        else:
            assert best_after(puzzle, [*moves, advice.next] if advice.next else moves) == par
            assert advice.next or len(moves) == par
    assert lost > 20


def test_following_the_hints_makes_par(client):
    page = playing(client, plain(3, 5, start=(0, 0), closed=True))
    assert (
        "There is no closed tour here" in page.verdict
        and "11 moves, through 12 of the 15" in page.verdict
    )
    for _ in range(11):
        assert "You can still make par" in page.edit("view show=next").verdict
        play(page, re.findall(r"Try \((\d+), (\d+)\)", page.verdict)[0])
    assert page.tone == "helped" and "a longest route: 12 of the 15 squares" in page.verdict


def test_the_revealed_route_wins_a_new_game(client):
    route = playing(client, plain(4, 4)).edit("view show=solution").route
    assert play(playing(client, plain(4, 4)), *route).tone == "won"


def test_reaching_the_target_early_falls_short_even_after_a_reload(client):
    page = play(playing(client, plain(4, 4, start=(0, 0), target=(2, 0))), (1, 2), (2, 0))
    assert page.verdict.startswith("You made 2 moves, but par is ")
    assert Page(client, page.path).verdict == page.verdict
    assert "Par was lost at step 2" in page.edit("view show=hint").verdict


def test_a_board_with_a_tour_has_no_par(client):
    assert "par" not in playing(client, plain(5, 5, start=(0, 0))).verdict.lower()
