# Wrong: POUR(1,2) works out what is left in jug 1 from its own capacity, and not from jug 2's.
from collections import deque

a, b, c = map(int, input().split())
paths = {(0, 0): []}
queue = deque(paths)
while queue:
    x, y = at = queue.popleft()
    if c in at:
        print(len(paths[at]), *paths[at], sep="\n")
        break
    back = min(y, a - x)
    moves = {
        "FILL(1)": (a, y), "FILL(2)": (x, b), "DROP(1)": (0, y), "DROP(2)": (x, 0),
        "POUR(1,2)": (x + y - a, b) if x + y > b else (0, x + y), "POUR(2,1)": (x + back, y - back),
    }
    for name, to in moves.items():
        if to not in paths and 0 <= to[0] <= 100:
            paths[to] = paths[at] + [name]
            queue.append(to)
else:
    print("impossible")
