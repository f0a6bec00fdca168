//! Breadth-first search over the six moves.
//!
//! Every move leaves some jug empty or full, so the reachable states lie on the rim of the A by B
//! grid. The rim has two halves: on one A is full or B empty, and on the other B is full or A
//! empty. Each half has one state for each total of water. So a total and a half identify a state,
//! and the search needs a table of 2(A + B) entries in place of a grid or a hash map.

use crate::simulator::{Case, Goal, Move, State};

/// A search whose memory is reused from case to case.
#[derive(Default)]
pub struct Search {
    /// For each total and half, the number of the last search that reached that state. A new search
    /// takes a new number, so the table never needs clearing.
    seen_in: Vec<[u32; 2]>,
    /// The number of the current search.
    number: u32,
    /// The states in the order found. Any further entries are left over from earlier searches.
    queue: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    parent: u32,
    step: Move,
}

const ROOT: Node = Node { state: State::EMPTY, parent: 0, step: Move::EmptyA };

/// The half of the rim on which a move ends: 0 where A is full or B empty, 1 where B is full or A
/// empty.
#[inline(always)]
fn half(step: Move) -> usize {
    usize::from(matches!(step, Move::FillB | Move::EmptyA | Move::PourAB))
}

/// Replaces `moves` with those that lead to the state at `index`.
#[inline(never)]
fn trace_back(found: &[Node], mut index: usize, moves: &mut Vec<Move>) {
    // Writing into a slice is faster than pushing. Each step back goes to a smaller index, so the
    // path has at most `index` moves.
    moves.resize(index, ROOT.step);
    let (path, mut len) = (&mut moves[..], 0);
    while index != 0 {
        path[len] = found[index].step;
        (index, len) = (found[index].parent as usize, len + 1);
    }
    moves.truncate(len);
    moves.reverse();
}

impl Search {
    /// Replaces `moves` with the shortest answer to a solvable case.
    pub(super) fn answer(&mut self, case: Case, goal: Goal, moves: &mut Vec<Move>) {
        // Each arm gets its own copy of the search, so the inner loop never branches on the goal.
        let found = match goal {
            Goal::Either => self.run(case, |state| Goal::Either.is_met(case, state)),
            Goal::B => self.run(case, |state| Goal::B.is_met(case, state)),
        };
        let last = found.len() - 1;
        assert!(goal.is_met(case, found[last].state), "a solvable case has an answer");
        trace_back(found, last, moves);
    }

    /// Every state that the jugs of `case` can reach, in the order found, with the index of the
    /// state that it was found from. The first is the empty state.
    pub fn tree(&mut self, case: Case) -> impl Iterator<Item = (State, usize)> {
        self.run(case, |_| false).iter().map(|node| (node.state, node.parent as usize))
    }

    /// The states in the order found, up to the first that is `wanted`.
    #[inline(never)]
    fn run(&mut self, case: Case, wanted: impl Fn(State) -> bool) -> &[Node] {
        let full = (case.a + case.b) as usize;
        self.prepare(full);
        let (seen_in, queue, number) = (&mut self.seen_in[..], &mut self.queue[..], self.number);
        // "Both empty" and "both full" lie on both halves. So that neither is found twice, mark
        // both entries of "both empty" and one entry of "both full" as seen.
        (seen_in[0], seen_in[full][0]) = ([number; 2], number);

        let (mut head, mut len) = (0, 1);
        while head < len {
            let state = queue[head].state;
            if wanted(state) {
                return &queue[..=head];
            }
            for step in Move::ALL {
                let state = state.apply(case, step);
                let seen = &mut seen_in[state.total() as usize][half(step)];
                if *seen != number {
                    *seen = number;
                    queue[len] = Node { state, parent: head as u32, step };
                    len += 1;
                }
            }
            head += 1;
        }
        &queue[..len]
    }

    /// Starts a search with jugs whose capacities add up to `full`.
    fn prepare(&mut self, full: usize) {
        if self.number == u32::MAX {
            *self = Search::default();
        }
        self.number += 1;
        self.seen_in.resize(self.seen_in.len().max(full + 1), [0; 2]);
        self.queue.resize(self.queue.len().max(2 * full), ROOT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_of_searches_may_run_out() {
        let (mut search, case) = (Search::default(), Case::new(3, 5, 4).unwrap());
        assert_eq!(search.tree(case).count(), 16);
        search.number = u32::MAX;
        assert_eq!([search.tree(case).count(), search.tree(case).count()], [16, 16]);
    }
}
