/* global svg */
/* exported drawGrid */

const GRID = { width: 400, tallest: 210, lowest: 90, top: 24, bottom: 28, ruled: 30 };

/**
 * Draws the path of `frames` on the grid of states, with B across and A up. Returns a function that
 * marks one frame on that path.
 * @param {Element} holder
 * @param {Puzzle} puzzle
 * @param {Frame[]} frames
 * @returns {(index: number) => void}
 */
function drawGrid(holder, puzzle, frames) {
  const plot = plotOf(puzzle);
  const stroke = (/** @type {number} */ index) =>
    frames[index].kind === "move" ? `M${plot.at(frames[index - 1])}L${plot.at(frames[index])}` : "";
  const everyStroke = [...new Set(frames.map((_, index) => stroke(index)))];
  const whole = svg("path", { class: "whole", d: everyStroke.join("") });
  whole.style.strokeWidth = `${Math.max(0.12, Math.min(1.5, 90 / everyStroke.length))}`;

  // The marks move in a layer of their own, so that a long path is painted only once.
  const viewBox = `0 0 ${GRID.width} ${plot.bottom + GRID.bottom}`;
  const label = `The path over the ${puzzle.a + 1} by ${puzzle.b + 1} states`;
  const marks = svg("svg", { viewBox, class: "marks", "aria-hidden": "true" });
  const paper = svg(
    "svg",
    { viewBox, role: "img", "aria-label": label },
    ...ruling(plot, puzzle),
    whole,
  );
  paper.append(...goalLines(plot, puzzle));
  holder.replaceChildren(paper, marks);

  return (index) => {
    const frame = frames[index];
    const count = Math.min(index, frames.length <= 24 ? 24 : 7);
    const recent = Array.from({ length: count }, (_, age) => index - age);
    const [x, y] = [plot.x(frame.b), plot.y(frame.a)];
    marks.replaceChildren(
      svg("path", { class: "recent", d: recent.map(stroke).join("") }),
      ...recent
        .filter((place) => stroke(place))
        .flatMap((place) => arrowhead(plot, frames[place - 1], frames[place])),
      frame.problem
        ? svg(
            "g",
            { class: "offence", transform: `translate(${x} ${y})` },
            svg("circle", { r: 8 }),
            svg("path", { d: "M-3 -3l6 6m0 -6l-6 6" }),
          )
        : svg("circle", { class: "here", cx: x, cy: y, r: 6 }),
    );
  };
}

/** @typedef {ReturnType<typeof plotOf>} Plot */

/**
 * Where the grid lies in the picture. Its cells are square, unless one jug is so much smaller that
 * the grid would be too thin to see.
 * @param {Puzzle} puzzle
 */
function plotOf({ a, b }) {
  const [left, right] = [16 + 8 * `${a}`.length, 22 + 4 * `${b}`.length];
  const room = GRID.width - left - right;
  const cell = Math.min(room / b, GRID.tallest / a);
  const [width, height] = [Math.max(cell * b, GRID.lowest), Math.max(cell * a, GRID.lowest)];
  const [start, bottom] = [left + (room - width) / 2, GRID.top + height];
  const x = (/** @type {number} */ level) => start + (width * level) / b;
  const y = (/** @type {number} */ level) => bottom - (height * level) / a;
  const at = (/** @type {Frame} */ frame) => `${x(frame.b).toFixed(2)} ${y(frame.a).toFixed(2)}`;
  return { x, y, at, left: start, right: start + width, top: GRID.top, bottom };
}

/**
 * @param {Plot} plot
 * @param {Puzzle} puzzle
 */
function ruling({ x, y, left, right, top, bottom }, { a, b }) {
  const every = (/** @type {number} */ most) =>
    Array.from({ length: most + 1 }, (_, level) => level);
  const ruled = (/** @type {number} */ most) =>
    Math.max(a, b) <= GRID.ruled ? every(most) : [0, most];
  const labelled = (/** @type {number} */ most) => (most <= 12 ? every(most) : [0, most]);
  const lines = [
    ...ruled(a).map((level) => `M${left} ${y(level)}H${right}`),
    ...ruled(b).map((level) => `M${x(level)} ${top}V${bottom}`),
  ];
  return [
    svg("path", { class: "ruling", d: lines.join("") }),
    ...labelled(a).map((level) =>
      svg("text", { class: "of-a", x: left - 11, y: y(level) + 4 }, `${level}`),
    ),
    ...labelled(b).map((level) => svg("text", { x: x(level), y: bottom + 21 }, `${level}`)),
    svg("text", { class: "axis of-a", x: left - 11, y: top - 11 }, "A"),
    svg("text", { class: "axis", x: right + 14 + 4 * `${b}`.length, y: bottom + 21 }, "B"),
  ];
}

/**
 * @param {Plot} plot
 * @param {Puzzle} puzzle
 */
function goalLines({ x, y, left, right, top, bottom }, { a, b, c, eitherJug }) {
  const line = (/** @type {string} */ d) => [
    svg("path", { class: "goal-band", d }),
    svg("path", { class: "goal", d }),
  ];
  const ofB = [
    ...line(`M${x(c)} ${top - 7}V${bottom + 7}`),
    svg("text", { class: "goal-label", x: x(c), y: top - 11 }, "C"),
  ];
  const ofA = [
    ...line(`M${left - 7} ${y(c)}H${right + 7}`),
    svg("text", { class: "goal-label b", x: right + 11, y: y(c) + 4 }, "C"),
  ];
  return [...(c <= b ? ofB : []), ...(eitherJug && c <= a ? ofA : [])];
}

/**
 * @param {Plot} plot
 * @param {Frame} from
 * @param {Frame} to
 */
function arrowhead({ x, y }, from, to) {
  const [across, down] = [x(to.b) - x(from.b), y(to.a) - y(from.a)];
  if (Math.hypot(across, down) < 16) return [];
  // The arrowhead goes between two grid points, so that no other move crosses it.
  const units = Math.max(Math.abs(to.a - from.a), Math.abs(to.b - from.b));
  const along = (Math.floor(units / 2) + (units === 1 ? 0.5 : 0.35)) / units;
  const place = `translate(${x(from.b) + along * across} ${y(from.a) + along * down})`;
  const turn = `rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  return [svg("path", { class: "arrowhead", d: "M5 0l-10 -5v10z", transform: `${place} ${turn}` })];
}
