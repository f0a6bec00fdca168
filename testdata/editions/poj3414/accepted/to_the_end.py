# Pours both ways, reads to the end of the input, and leaves a space after each move.
import sys
from math import gcd


def pour(source, target, i, j, c):
    moves, x, y = [], 0, 0
    while c not in (x, y):
        if x == 0:
            x = source
            moves.append(f"FILL({i})")
        elif y == target:
            y = 0
            moves.append(f"DROP({j})")
        else:
            amount = min(x, target - y)
            x, y = x - amount, y + amount
            moves.append(f"POUR({i},{j})")
    return moves


for line in sys.stdin:
    a, b, c = map(int, line.split())
    if c % gcd(a, b):
        print("impossible")
        continue
    best = min(pour(a, b, 1, 2, c), pour(b, a, 2, 1, c), key=len)
    print(len(best))
    for move in best:
        print(move, "")
