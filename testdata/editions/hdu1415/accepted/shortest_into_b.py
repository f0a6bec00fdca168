# Keeps the shorter of the two ways to bring C into jug B.
import sys


def pour(size, source, c):
    level, target, moves = [0, 0], 1 - source, []
    while level[1] != c:
        if level[source] == 0:
            level[source] = size[source]
            moves.append("fill " + "AB"[source])
        elif level[target] == size[target]:
            level[target] = 0
            moves.append("empty " + "AB"[target])
        else:
            amount = min(level[source], size[target] - level[target])
            level[source] -= amount
            level[target] += amount
            moves.append(f"pour {'AB'[source]} {'AB'[target]}")
    return moves


for line in sys.stdin:
    a, b, c = map(int, line.split())
    print(*min(pour([a, b], 0, c), pour([a, b], 1, c), key=len), "success", sep="\n")
