# Crashes: its answers are right, but it goes on reading when the input has ended.
while True:
    A, B, C = map(int, input().split())
    b = 0
    while b != C:
        print("fill A\npour A B")
        b += A
        if b > B:
            print("empty B\npour A B")
            b -= B
    print("success")
