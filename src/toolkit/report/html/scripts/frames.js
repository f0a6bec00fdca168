/* global counted */
/* exported puzzleOf, shortestFor, framesOfShortest, framesOfReplay, meetsGoal, narrate */

/**
 * The JSON of replay.rs and player.rs.
 * @typedef {object} Route
 * @property {number} total
 * @property {[earlier: number, moves: string, levels: number[]][]} segments
 * @property {[move: number, line: number][]} [lines]
 *
 * @typedef {object} Replay
 * @property {number} number
 * @property {[a: number, b: number, c: number]} case
 * @property {boolean} [onlyB]
 * @property {Route | null} answer
 * @property {boolean} [isReference]
 * @property {string} [unsolvable]
 * @property {{moves: number, line: number | null, text: string | null, meaning?: string}[]} others
 * @property {{move?: number, other?: number, written?: string, problem: string}} [fault]
 * @property {boolean} [isCutOff]
 * @property {number} [clue]
 * @property {number[]} [blamed]
 *
 * @typedef {object} PlayerData
 * @property {string[]} instructions
 * @property {string | null} terminator
 * @property {boolean} listsMoves
 * @property {Record<string, Route>} shortest
 */

/**
 * @typedef {{a: number, b: number, c: number, eitherJug: boolean}} Puzzle
 *
 * A place where the player can stop, and a row of the listing.
 * @typedef {object} Frame
 * @property {"start" | "move" | "gap" | "other" | "end"} kind
 * @property {string} text
 * @property {number} [move] Which of the six it is, by its place in `Move::ALL`.
 * @property {number} moves How many have been made.
 * @property {number} a
 * @property {number} b
 * @property {number} [line]
 * @property {string} [written] The line as it stands in the output, if its layout is wrong.
 * @property {string} [problem] What is wrong with it.
 * @property {string} [cutOff] Why the output breaks off here, through no fault of its own.
 * @property {string} [meaning] What it says, if it is a count or says that there is no answer.
 * @property {boolean} [isClue]
 * @property {boolean} [isBlamed] Whether a diagnosis blames this kind of move.
 */

/**
 * @param {Replay} replay
 * @returns {Puzzle}
 */
function puzzleOf({ case: [a, b, c], onlyB }) {
  return { a, b, c, eitherJug: !onlyB };
}

/**
 * A shortest answer to show beside the replay, unless that is one itself.
 * @param {Replay} replay
 * @param {PlayerData} playerData
 * @returns {Route | undefined}
 */
function shortestFor(replay, { shortest }) {
  if (replay.isReference) return undefined;
  return shortest[replay.case.join(" ") + (replay.onlyB ? " B" : "")];
}

/**
 * @param {Route} route
 * @param {PlayerData} playerData
 * @returns {Frame[]}
 */
function framesOfRoute(route, { instructions }) {
  /** @type {Frame[]} */
  const frames = [{ kind: "start", text: "start", moves: 0, a: 0, b: 0 }];
  for (const [earlier, moves, levels] of route.segments) {
    const missing = earlier - frames[frames.length - 1].moves;
    if (missing > 0) {
      const text = `${counted(missing, "move")} left out`;
      frames.push({ kind: "gap", text, moves: earlier, a: levels[0], b: levels[1] });
    }
    [...moves].forEach((digit, index) => {
      const [a, b] = levels.slice(2 * index + 2, 2 * index + 4);
      const move = Number(digit);
      frames.push({
        kind: "move",
        text: instructions[move],
        move,
        moves: earlier + index + 1,
        a,
        b,
      });
    });
  }
  return frames;
}

/**
 * @param {Route} route
 * @param {PlayerData} playerData
 * @returns {Frame[]}
 */
function framesOfShortest(route, playerData) {
  const frames = framesOfRoute(route, playerData);
  const text = playerData.terminator;
  const { moves, a, b } = frames[frames.length - 1];
  return text ? [...frames, { kind: "other", text, moves, a, b }] : frames;
}

/**
 * The moves with their lines and marks, and the other lines among them.
 * @param {Replay} replay
 * @param {Route} answer
 * @param {PlayerData} playerData
 * @returns {Frame[]}
 */
function framesOfReplay({ others, fault, isCutOff, clue, blamed = [] }, answer, playerData) {
  const frames = framesOfRoute(answer, playerData);
  const offence = isCutOff
    ? { cutOff: fault?.problem }
    : { problem: fault?.problem, written: fault?.written };
  const offsets = new Map(answer.lines?.map(([move, line]) => [move, line - move]));
  /** @type {number | undefined} */
  let offset;
  for (const frame of frames.filter(({ kind }) => kind === "move")) {
    offset = offsets.get(frame.moves) ?? offset;
    if (offset !== undefined) frame.line = frame.moves + offset;
    frame.isClue = frame.moves === clue;
    frame.isBlamed = blamed.some((move) => move === frame.move);
    if (frame.moves === fault?.move) Object.assign(frame, offence);
  }
  others.forEach(({ moves, line, text, meaning }, index) => {
    const place = frames.findLastIndex((frame) => frame.moves <= moves);
    frames.splice(place + 1, 0, {
      kind: text === null ? "end" : "other",
      text: text ?? (isCutOff ? "no more output arrived" : "the output ends"),
      moves,
      a: frames[place].a,
      b: frames[place].b,
      line: line ?? undefined,
      meaning,
      ...(index === fault?.other ? offence : {}),
    });
  });
  return frames;
}

/**
 * @param {Puzzle} puzzle
 * @param {Frame} frame
 */
function meetsGoal({ c, eitherJug }, { a, b }) {
  return b === c || (eitherJug && a === c);
}

/**
 * What happens at `frame`, in a sentence.
 * @param {Puzzle} puzzle
 * @param {Frame} frame
 * @param {Frame} before
 */
function narrate(puzzle, frame, before) {
  const [toA, toB] = [frame.a - before.a, frame.b - before.b];
  const remarks =
    (meetsGoal(puzzle, frame) ? " The goal is met." : "") +
    (frame.isBlamed ? " The diagnosis blames this move." : "");
  if (frame.problem) return frame.problem;
  if (frame.cutOff) return frame.cutOff;
  if (frame.meaning) return frame.meaning;
  if (frame.kind === "start") return `Both jugs are empty.${remarks}`;
  if (frame.kind === "gap") return "These are the levels after them.";
  if (frame.kind !== "move") return `The answer has ${counted(frame.moves, "move")}.${remarks}`;
  if (toA === 0 && toB === 0) return `Nothing changes.${remarks}`;
  const amount = counted(Math.abs(toA || toB), "unit");
  if (toA && toB)
    return `Jug ${toA > 0 ? "B" : "A"} gives ${amount} to jug ${toA > 0 ? "A" : "B"}.${remarks}`;
  return `Jug ${toA ? "A" : "B"} ${toA + toB > 0 ? "takes in" : "loses"} ${amount}.${remarks}`;
}
