import sys
from collections import deque


def next_states(a, b, cap_a, cap_b):
    result = []
    result.append(((cap_a, b), "fill A"))
    result.append(((a, cap_b), "fill B"))
    result.append(((0, b), "empty A"))
    result.append(((a, 0), "empty B"))
    amount = min(a, cap_b - b)
    result.append(((a - amount, b + amount), "pour A B"))
    amount = min(b, cap_a - a)
    result.append(((a + amount, b - amount), "pour B A"))
    return result


def solve(cap_a, cap_b, target):
    # parent remembers how we got to each state
    parent = {(0, 0): None}
    queue = deque([(0, 0)])
    while queue:
        state = queue.popleft()
        a, b = state
        if b == target:
            break
        for new_state, move in next_states(a, b, cap_a, cap_b):
            if new_state not in parent:
                parent[new_state] = (state, move)
                queue.append(new_state)
    steps = []
    while parent[state] is not None:
        state, move = parent[state]
        steps.append(move)
    steps.reverse()
    return steps


for line in sys.stdin:
    nums = line.split()
    if len(nums) < 3:
        continue
    A, B, C = map(int, nums)
    answer = solve(A, B, C)
    answer.append("success")
    print("\n".join(answer))
