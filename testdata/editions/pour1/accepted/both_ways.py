# Pours each way and keeps the shorter, with a line for each number.
from math import gcd


def pour(source, target, c):
    x, y, count = 0, 0, 0
    while x != c and y != c:
        if x == 0:
            x = source
        elif y == target:
            y = 0
        else:
            amount = min(x, target - y)
            x, y = x - amount, y + amount
        count += 1
    return count


for _ in range(int(input())):
    a, b, c = int(input()), int(input()), int(input())
    if c > max(a, b) or c % gcd(a, b):
        print(-1)
    else:
        print(min(pour(a, b, c), pour(b, a, c)))
