# Wrong: fills B once and bails it out with A, as if B - C were always a positive multiple of A.
import sys

for line in sys.stdin:
    A, B, C = map(int, line.split())
    lines = ["fill B", "pour B A"]
    b = B - A
    while b > C:
        lines += ["empty A", "pour B A"]
        b -= A
    lines.append("success")
    print("\n".join(lines))
