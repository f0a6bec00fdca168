# Wrong: its answers are valid, but this edition takes only the shortest.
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
    print(*pour([a, b], 1, c), "success", sep="\n")
