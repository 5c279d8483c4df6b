MOVES = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]

rows, cols, first_row, first_col = map(int, input().split())
board = [[-1] * cols for _ in range(rows)]


def visit(row, col, step):
    board[row][col] = step
    if step == rows * cols - 1:
        return True
    for down, across in MOVES:
        r, c = row + down, col + across
        if 0 <= r < rows and 0 <= c < cols and board[r][c] < 0 and visit(r, c, step + 1):
            return True
    board[row][col] = -1
    return False


visit(first_row, first_col, 0)
for line in board:
    print(*line)
