# Does not compile: this is right, but it is Python 2.
import sys


def say(move):
    print move


for line in sys.stdin:
    A, B, C = map(int, line.split())
    b = 0
    while b != C:
        say("fill A\npour A B")
        b += A
        if b > B:
            say("empty B\npour A B")
            b -= B
    say("success")
