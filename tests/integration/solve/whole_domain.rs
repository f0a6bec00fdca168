//! The search and the formula agree on every valid case, and their totals are the known ones.

use jugs::edition::Edition;
use jugs::generate::Domain;
use jugs::simulator::{Case, Goal, Move, State};
use jugs::solve::{Method, Search, Solver, shortest};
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

/// Pairs, cases, for each goal the sum of the lengths, for each goal the ties, and the cases that
/// have no answer in either jug.
type Totals = [u64; 7];

#[derive(Default)]
struct Prover {
    search: Search,
    found: Vec<(State, usize)>,
    /// By level, along each of the four sides of the grid.
    states: Vec<Reach>,
    amounts: Vec<[Reach; 2]>,
}

impl Prover {
    fn prove(&mut self, domain: Domain, (a, b): (u32, u32)) -> Totals {
        self.reach_amounts(Case::new(a, b, 0).unwrap());
        let mut totals = [1, 0, 0, 0, 0, 0, 0];
        for case in domain.cases_of((a, b)) {
            let reaches = self.amounts.get(case.c() as usize).copied().unwrap_or_default();
            for (index, (goal, found)) in GOALS.into_iter().zip(reaches).enumerate() {
                let formula = shortest(case, goal).map_or((0, 0, None), |answer| {
                    (answer.moves, 1 + u32::from(answer.tied), answer.first_move())
                });
                assert_eq!(
                    (u64::from(found.moves), found.ways, found.first_move),
                    formula,
                    "search and formula on {case}, with C in {goal}"
                );
                totals[2 + index] += u64::from(found.moves);
                totals[4 + index] += u64::from(found.ways == 2);
            }
            totals[1] += 1;
            totals[6] += u64::from(reaches[0].ways == 0);
        }
        totals
    }

    /// Lengths and first moves come from the solver's own search tree. The ways are counted here.
    fn reach_amounts(&mut self, jugs: Case) {
        let Prover { search, found, states, amounts } = self;
        let side = jugs.a().max(jugs.b()) as usize + 1;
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

fn prove(edition: Edition, max: u32) -> Totals {
    let domain = Domain::for_edition(edition).up_to(max);
    let jugs: Vec<_> = domain.jugs().collect();
    let totals =
        jugs.into_par_iter().map_init(Prover::default, |prover, jugs| prover.prove(domain, jugs));
    let totals = totals
        .reduce(Totals::default, |sum, more| std::array::from_fn(|index| sum[index] + more[index]));
    assert_eq!(totals[1], domain.count());
    totals
}

#[test]
fn up_to_30() {
    assert_eq!(prove(Edition::Classic, 30), [278, 5_601, 87_385, 90_094, 48, 95, 0]);
}

#[test]
fn up_to_100() {
    let totals = [3_044, 203_085, 11_134_669, 11_235_208, 519, 1_037, 0];
    assert_eq!(prove(Edition::Classic, 100), totals);
}

#[test]
#[ignore = "takes about a minute of CPU with --release"]
fn up_to_1000() {
    let totals = [304_192, 202_870_719, 113_853_888_555, 113_955_222_584, 50_766, 101_531, 0];
    assert_eq!(prove(Edition::Classic, 1000), totals);
}

/// The cases, the impossible ones, the sum of the lengths and the ties, with C in either jug.
fn figures(edition: Edition, max: u32) -> [u64; 4] {
    let [_, cases, lengths, _, ties, _, impossible] = prove(edition, max);
    [cases, impossible, lengths, ties]
}

#[test]
fn all_of_poj_3414() {
    assert_eq!(figures(Edition::Poj3414, 10), [715, 177, 2_154, 24]);
    assert_eq!(figures(Edition::Poj3414, 100), [671_650, 181_046, 24_100_460, 1_756]);
}

#[test]
fn pour1_up_to_200() {
    assert_eq!(figures(Edition::Pour1, 100)[..3], [1_000_000, 509_396, 24_100_460]);
    assert_eq!(figures(Edition::Pour1, 200)[..3], [8_000_000, 4_073_008, 393_344_236]);
}

#[test]
fn both_methods_give_the_same_moves_on_all_of_poj_3414() {
    let [mut search, mut formula] =
        [Method::Bfs, Method::Formula].map(|method| Solver::new(Goal::Either, method));
    let mut longest = (0, None);
    for case in Domain::for_edition(Edition::Poj3414).cases() {
        let answer = search.solve(case);
        assert!(answer == formula.solve(case), "{case}");
        longest = longest.max((answer.map_or(0, <[Move]>::len), Some(case)));
    }
    assert_eq!(longest, (196, Case::new(99, 100, 50).ok()));
}
