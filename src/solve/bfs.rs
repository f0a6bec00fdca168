//! Breadth-first search over the six moves.
//!
//! Every move leaves some jug empty or full, so the reachable states lie on the rim of the A by B
//! grid, and one array of 2(A + B + 1) slots can tell which have been seen.

use crate::simulator::{Case, Goal, Move, State};

/// A search whose memory is reused from case to case.
#[derive(Default)]
pub struct Search {
    /// For each slot, the number of the last search that reached it. So nothing is cleared.
    seen_in: Vec<u32>,
    number: u32,
    /// The states in the order found.
    queue: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    parent: u32,
    step: Move,
}

/// Two states on the rim hold each total: one on the side where A is empty or B is full.
#[inline(always)]
fn slot(case: Case, state: State) -> usize {
    2 * (state.a + state.b) as usize + usize::from(state.a == 0 || state.b == case.b)
}

impl Search {
    /// Replaces `moves` with the shortest answer to a solvable case.
    pub(super) fn answer(&mut self, case: Case, goal: Goal, moves: &mut Vec<Move>) {
        let found = self.run(case, |state| goal.is_met(case, state));
        let mut index = found.expect("a solvable case has an answer");
        moves.clear();
        while index != 0 {
            let node = self.queue[index];
            moves.push(node.step);
            index = node.parent as usize;
        }
        moves.reverse();
    }

    /// Every state that the jugs of `case` can reach, in the order found, with the index of the
    /// state that it was found from. The first is the empty state.
    pub fn tree(&mut self, case: Case) -> impl Iterator<Item = (State, usize)> {
        self.run(case, |_| false);
        self.queue.iter().map(|node| (node.state, node.parent as usize))
    }

    /// Searches until a state is `wanted`, and returns its index in the queue.
    #[inline(always)]
    fn run(&mut self, case: Case, wanted: impl Fn(State) -> bool) -> Option<usize> {
        let slots = 2 * (case.a + case.b + 1) as usize;
        if self.seen_in.len() < slots || self.number == u32::MAX {
            (self.seen_in, self.number) = (vec![0; slots.next_power_of_two()], 0);
        }
        self.number += 1;
        let (seen_in, number) = (&mut self.seen_in[..], self.number);
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        queue.reserve(slots);
        queue.push(Node { state: State::EMPTY, parent: 0, step: Move::EmptyA });
        seen_in[slot(case, State::EMPTY)] = number;

        let mut head = 0;
        while let Some(&Node { state, .. }) = queue.get(head)
            && !wanted(state)
        {
            for step in Move::ALL {
                let state = state.apply(case, step);
                let seen = &mut seen_in[slot(case, state)];
                if *seen != number {
                    *seen = number;
                    queue.push(Node { state, parent: head as u32, step });
                }
            }
            head += 1;
        }
        self.queue = queue;
        (head < self.queue.len()).then_some(head)
    }
}
