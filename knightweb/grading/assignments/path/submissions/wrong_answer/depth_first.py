"""A stack in place of the queue finds a path, but not the shortest."""

import sys

MOVES = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]

(rows, cols), *grid, start, target = (tuple(map(int, line.split())) for line in sys.stdin)
distance, stack = {start: 0}, [start]
while stack:
    row, col = stack.pop()
    for down, across in MOVES:
        r, c = row + down, col + across
        if 0 <= r < rows and 0 <= c < cols and not grid[r][c] and (r, c) not in distance:
            distance[r, c] = distance[row, col] + 1
            stack.append((r, c))
print(distance.get(target, -1))
