import sys
from collections import deque

MOVES = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]

(rows, cols), *grid, start, target = (tuple(map(int, line.split())) for line in sys.stdin)
distance, queue = {start: 0}, deque([start])
while queue:
    row, col = queue.popleft()
    for down, across in MOVES:
        r, c = row + down, col + across
        if 0 <= r < rows and 0 <= c < cols and not grid[r][c] and (r, c) not in distance:
            distance[r, c] = distance[row, col] + 1
            queue.append((r, c))
print(distance.get(target, -1))
