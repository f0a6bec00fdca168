//! The search and the formula agree on every valid case, and their totals are the known ones.

use jugs::generate::Domain;
use jugs::simulator::{Case, Goal, Move, State};
use jugs::solve::{Search, shortest};
use rayon::prelude::*;

const GOALS: [Goal; 2] = [Goal::Either, Goal::B];

/// How a state, or an amount, is first reached.
#[derive(Clone, Copy, Default)]
struct Reach {
    moves: u32,
    /// How many sequences of that length reach it; none if it is not reached.
    ways: u32,
    first_move: Option<Move>,
}

/// Pairs, cases, then for each goal the sum of the lengths, then for each goal the ties.
type Totals = [u64; 6];

#[derive(Default)]
struct Prover {
    search: Search,
    found: Vec<(State, usize)>,
    /// By level, along each of the four sides of the grid.
    states: Vec<Reach>,
    amounts: Vec<[Reach; 2]>,
}

impl Prover {
    fn prove(&mut self, (a, b): (u32, u32)) -> Totals {
        self.reach_amounts(Case::new(a, b, 0).unwrap());
        let mut totals = [1, b.into(), 0, 0, 0, 0];
        for c in 1..=b {
            let case = Case::new(a, b, c).unwrap();
            for (index, goal) in GOALS.into_iter().enumerate() {
                let (found, formula) =
                    (self.amounts[c as usize][index], shortest(case, goal).unwrap());
                assert_eq!(
                    (u64::from(found.moves), found.ways, found.first_move),
                    (formula.moves, 1 + u32::from(formula.tied), formula.first_move()),
                    "search and formula on {case}, with C in {goal}"
                );
                totals[2 + index] += u64::from(found.moves);
                totals[4 + index] += u64::from(found.ways == 2);
            }
        }
        totals
    }

    /// Lengths and first moves come from the solver's own search tree. The ways are counted here.
    fn reach_amounts(&mut self, jugs: Case) {
        let Prover { search, found, states, amounts } = self;
        let side = jugs.b() as usize + 1;
        let place = |State { a, b }: State| match () {
            _ if a == 0 => b as usize,
            _ if a == jugs.a() => side + b as usize,
            _ if b == 0 => 2 * side + a as usize,
            _ if b == jugs.b() => 3 * side + a as usize,
            _ => panic!("neither jug is empty or full at A={a} B={b}"),
        };
        found.clear();
        found.extend(search.tree(jugs));
        states.clear();
        states.resize(4 * side, Reach::default());
        amounts.clear();
        amounts.resize(side, Default::default());

        states[place(State::EMPTY)].ways = 1;
        for &(state, parent) in &found[1..] {
            let from = states[place(found[parent].0)];
            let first_move =
                from.first_move.or(Some(if state.a > 0 { Move::FillA } else { Move::FillB }));
            states[place(state)] = Reach { moves: from.moves + 1, ways: 0, first_move };
        }
        for &(state, _) in found.iter() {
            let here = states[place(state)];
            for step in Move::ALL {
                let next = &mut states[place(state.apply(jugs, step))];
                assert!(next.moves <= here.moves + 1, "the search missed a shortcut in {jugs}");
                if next.moves == here.moves + 1 {
                    next.ways += here.ways;
                }
            }
            let in_a = (state.a != state.b).then_some((state.a, 0));
            for (amount, goal) in [(state.b, 0), (state.b, 1)].into_iter().chain(in_a) {
                match &mut amounts[amount as usize][goal] {
                    first if first.ways == 0 => *first = here,
                    first if first.moves == here.moves => first.ways += here.ways,
                    _ => {}
                }
            }
        }
    }
}

fn prove_up_to(max: u32) -> Totals {
    let jugs: Vec<_> = Domain::default().up_to(max).jugs().collect();
    let totals = jugs.into_par_iter().map_init(Prover::default, Prover::prove);
    totals.reduce(Totals::default, |x, y| std::array::from_fn(|index| x[index] + y[index]))
}

#[test]
fn up_to_30() {
    assert_eq!(prove_up_to(30), [278, 5_601, 87_385, 90_094, 48, 95]);
}

#[test]
fn up_to_100() {
    assert_eq!(prove_up_to(100), [3_044, 203_085, 11_134_669, 11_235_208, 519, 1_037]);
}

#[test]
#[ignore = "takes about a minute of CPU with --release"]
fn up_to_1000() {
    let totals = [304_192, 202_870_719, 113_853_888_555, 113_955_222_584, 50_766, 101_531];
    assert_eq!(prove_up_to(1000), totals);
}
