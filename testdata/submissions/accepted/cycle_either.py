# Right: pours from A into B and stops as soon as either jug holds C; often not shortest.
import sys

for line in sys.stdin:
    A, B, C = map(int, line.split())
    a = b = 0
    lines = []
    while a != C and b != C:
        if a == 0:
            a = A
            lines.append("fill A")
        elif b == B:
            b = 0
            lines.append("empty B")
        else:
            amount = min(a, B - b)
            a, b = a - amount, b + amount
            lines.append("pour A B")
    lines.append("success")
    print("\n".join(lines))
