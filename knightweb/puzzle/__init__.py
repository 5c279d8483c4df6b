"""The puzzle's vocabulary and rules.

square    (row, col), counted from 0 at the top left
barrier   a square the knight may jump over but not land on
leaper    the piece: (a, b) moves a squares one way and b the other; the knight is (1, 2)
route     squares in the order they are visited; a square's place in it is its step, from 0
path      a route from the start to the target
tour      a route that visits every open square once; closed if it ends a move from its start
clue      a square whose step in the tour is given
"""
