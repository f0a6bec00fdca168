/* global svg */
/* exported drawJugs */

const JUGS = {
  height: 284,
  floor: 234,
  apart: 68,
  tallest: 200,
  widest: 92,
  lowest: 24,
  narrowest: 12,
};

/**
 * Draws both jugs, and returns a function that shows the levels of a frame.
 * @param {SVGSVGElement} picture
 * @param {Puzzle} puzzle
 * @returns {(frame: Frame) => void}
 */
function drawJugs(picture, puzzle) {
  const { height, floor, apart, widest } = JUGS;
  const reach = apart + widest / 2 + 12 + 8 * Math.max(6, `${puzzle.c}`.length);
  const jugs = [drawJug("a", puzzle), drawJug("b", puzzle)];
  const signs = svg("g", { class: "flow" });
  const ground = svg("path", {
    class: "ground",
    d: `M${-apart - widest / 2 - 6} ${floor + 2}H${apart + widest / 2 + 6}`,
  });
  // In the order of `Move::ALL`: the two fills, the two emptyings and the two pours.
  const arrows = [
    ...[90, -90].flatMap((degrees) => jugs.map((jug) => arrow(jug.centre, jug.top - 18, degrees))),
    ...[0, 180].map((degrees) => arrow(0, floor - 14, degrees)),
  ];
  picture.setAttribute("viewBox", `${-reach} 0 ${2 * reach} ${height}`);
  picture.replaceChildren(ground, ...jugs.map((jug) => jug.drawing), signs);
  return (frame) => {
    jugs.forEach((jug) => jug.show(frame));
    signs.replaceChildren(...arrows.filter((_, move) => move === frame.move));
    const label = `Jug A holds ${frame.a} of ${puzzle.a}. Jug B holds ${frame.b} of ${puzzle.b}.`;
    picture.setAttribute("aria-label", label);
  };
}

/**
 * A jug's area is in proportion to its capacity, but a jug too small to see is drawn larger.
 * @param {"a" | "b"} name
 * @param {Puzzle} puzzle
 */
function drawJug(name, puzzle) {
  const { floor, tallest, widest, lowest, narrowest } = JUGS;
  const capacity = puzzle[name];
  const area = (tallest * widest * capacity) / Math.max(puzzle.a, puzzle.b);
  const height = Math.max(area / widest, lowest);
  const width = Math.max(area / height, narrowest);
  const centre = name === "a" ? -JUGS.apart : JUGS.apart;
  const [left, right, top] = [centre - width / 2, centre + width / 2, floor - height];
  const yOf = (/** @type {number} */ level) => floor - (height * level) / capacity;

  const water = svg("rect", { class: "water", x: left, y: top, width, height });
  water.style.transformOrigin = `0 ${floor}px`;
  const marks =
    height / capacity >= 10 ? Array.from({ length: capacity }, (_, index) => index + 1) : [];
  const level = svg("tspan", { id: `level-${name}` });
  const caption = `of ${capacity}${area < lowest * narrowest ? ", drawn larger" : ""}`;
  const drawing = svg(
    "g",
    { id: `jug-${name}` },
    svg("rect", { class: "glass", x: left, y: top, width, height }),
    water,
    svg("path", {
      class: "marks",
      d: marks.map((mark) => `M${left} ${yOf(mark)}h${width / 8}`).join(""),
    }),
    svg("path", {
      class: "walls",
      d: `M${left - 5} ${top - 6}l4 4V${floor + 1}H${right + 1}V${top - 2}l4 -4`,
    }),
    svg("text", { class: "level", x: centre, y: floor + 26 }, `${name.toUpperCase()} = `, level),
    svg("text", { x: centre, y: floor + 44 }, caption),
  );

  const mayHoldGoal = puzzle.c <= capacity && (name === "b" || puzzle.eitherJug);
  const x = name === "a" ? left - 10 : right + 10;
  const sign = svg("tspan", { x, y: yOf(puzzle.c) - 3 });
  const label = svg(
    "text",
    { class: `goal-label ${name}` },
    sign,
    svg("tspan", { x, dy: 14 }, `${puzzle.c}`),
  );
  if (mayHoldGoal)
    drawing.append(
      svg("path", { class: "goal", d: `M${left - 6} ${yOf(puzzle.c)}H${right + 6}` }),
      label,
    );

  const show = (/** @type {Frame} */ frame) => {
    const met = mayHoldGoal && frame[name] === puzzle.c;
    // Any water is drawn at least 1.5 pixels high, so that the jug does not look empty.
    water.style.transform = `scaleY(${frame[name] && Math.max(frame[name] / capacity, 1.5 / height)})`;
    level.textContent = `${frame[name]}`;
    sign.textContent = met ? "◆ goal" : "goal";
    drawing.classList.toggle("reached", met);
  };
  return { drawing, show, centre, top };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} degrees Clockwise from pointing right.
 */
function arrow(x, y, degrees) {
  return svg("path", {
    d: "M-11 0H11M4 -7l7 7l-7 7",
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
}
