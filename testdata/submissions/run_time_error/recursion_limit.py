# Crashes: recurses once a move, so an answer of about 1,000 moves passes Python's recursion limit.
import sys


def moves(A, B, C, a, b):
    if b == C:
        return ["success"]
    if a == 0:
        return ["fill A"] + moves(A, B, C, A, b)
    if b == B:
        return ["empty B"] + moves(A, B, C, a, 0)
    amount = min(a, B - b)
    return ["pour A B"] + moves(A, B, C, a - amount, b + amount)


for line in sys.stdin:
    A, B, C = map(int, line.split())
    print("\n".join(moves(A, B, C, 0, 0)))
