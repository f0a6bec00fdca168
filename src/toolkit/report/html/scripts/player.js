/* global byId, html, showText, figure, counted, puzzleOf, shortestFor, narrate */
/* global framesOfShortest, framesOfReplay, drawJugs, drawGrid, Listing */
/* exported Player */

/**
 * An answer that can be played, and the place where it stands.
 * @typedef {object} Track
 * @property {Frame[]} frames
 * @property {number} total Its moves, kept or not.
 * @property {number} index
 * @property {(index: number) => void} markGrid
 */

/** Runs templates/player.html. */
class Player {
  #element = byId("player", HTMLElement);
  #scrubber = byId("scrubber", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  #listing = new Listing(byId("listing", HTMLElement), (index) => this.#stopAt(index));
  #playerData;
  /** @type {Puzzle} */
  #puzzle = { a: 1, b: 1, c: 0, eitherJug: true };
  /** @type {Track} */
  #track = { frames: [], total: 0, index: 0, markGrid: () => {} };
  /** @type {Partial<Record<"answer" | "shortest", Track>>} */
  #tracks = {};
  /** @type {(frame: Frame) => void} */
  #showLevels = () => {};
  /** The pending animation frame, or 0 when paused. */
  #animation = 0;

  /** @param {PlayerData} playerData */
  constructor(playerData) {
    this.#playerData = playerData;
    const by = (/** @type {number} */ count) => () => this.#stopAt(this.#track.index + count);
    const find = (/** @type {(frame: Frame) => unknown} */ test) => () =>
      this.#stopAt(this.#track.frames.findIndex(test));
    const toggle = () => (this.#animation ? this.pause() : this.#play());
    const buttons = {
      first: by(-Infinity),
      back: by(-1),
      play: toggle,
      forward: by(1),
      last: by(Infinity),
      "to-fault": find((frame) => frame.problem),
      "to-clue": find((frame) => frame.isClue),
      "to-blamed": () => this.#stopAtNextBlamed(),
      "show-answer": () => this.#switchTo("answer"),
      "show-shortest": () => this.#switchTo("shortest"),
    };
    for (const [id, action] of Object.entries(buttons))
      byId(id, HTMLElement).addEventListener("click", action);
    this.#scrubber.addEventListener("input", () => this.#stopAt(this.#scrubber.valueAsNumber));
    this.#listen(
      { ArrowLeft: by(-1), ArrowRight: by(1), Home: by(-Infinity), End: by(Infinity), " ": toggle },
      { ArrowUp: by(-1), ArrowDown: by(1), PageUp: by(-10), PageDown: by(10) },
    );
  }

  /**
   * @param {Record<string, () => void>} anywhere
   * @param {Record<string, () => void>} inListing Elsewhere these keys scroll the page.
   */
  #listen(anywhere, inListing) {
    document.addEventListener("keydown", (event) => {
      const { target, key, altKey, ctrlKey, metaKey } = event;
      if (!this.#isInView() || altKey || ctrlKey || metaKey || !(target instanceof Element)) return;
      // Left and right always step. The other keys keep their usual job on a control that has one.
      const steps = key === "ArrowLeft" || key === "ArrowRight";
      if (target.closest("input[type=search]")) return;
      if (!steps && target.closest(key === " " ? "select, button" : "select, pre")) return;
      const action = anywhere[key] ?? (target.id === "listing" ? inListing[key] : undefined);
      if (!action) return;
      event.preventDefault();
      action();
    });
    // A control that was used with the mouse would keep the keys to itself, so the listing takes the
    // focus from it. Someone who reached the control with the keyboard keeps it.
    let usesPointer = false;
    document.addEventListener("pointerdown", () => (usesPointer = true));
    document.addEventListener("keydown", () => (usesPointer = false));
    for (const [type, controls] of [
      ["click", "#player button"],
      ["change", "#speed, #scrubber, #picker"],
    ]) {
      document.addEventListener(type, ({ target }) => {
        if (usesPointer && target instanceof Element && target.closest(controls))
          byId("listing", HTMLElement).focus({ preventScroll: true });
      });
    }
  }

  /** Until the replay is in view, the keys keep their usual job of scrolling the page. */
  #isInView() {
    const ENOUGH_PIXELS = 200;
    const { top, bottom } = byId("panels", HTMLElement).getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0) >= ENOUGH_PIXELS;
  }

  /**
   * Shows `replay` at its offending line if it has one, or hides the player.
   * @param {Replay | undefined} replay
   */
  open(replay) {
    this.pause();
    this.#element.hidden = !replay;
    if (!replay) return;
    const { a, b, c, eitherJug } = (this.#puzzle = puzzleOf(replay));
    showText(
      "task",
      `Case ${replay.number}: with jugs of ${a} and ${b}, measure ${c} in ${eitherJug ? "either jug" : "jug B"}`,
    );
    this.#showLevels = drawJugs(byId("jugs", SVGSVGElement), this.#puzzle);

    const { isReference, unsolvable } = replay;
    showText("unsolvable", unsolvable ? `This case has no answer: ${unsolvable}.` : "");
    // Without any answer to play, the jugs are still shown.
    const answer = replay.answer ?? (unsolvable ? { total: 0, segments: [] } : null);
    const shortest = shortestFor(replay, this.#playerData);
    this.#tracks = {};
    for (const name of ["answer", "shortest"]) byId(`${name}-grid`, HTMLElement).hidden = true;
    if (answer) {
      const whole = isReference ? "These moves are a shortest answer" : "This answer";
      const title = replay.isCutOff ? "The output that arrived" : whole;
      this.#addTrack(
        "answer",
        title,
        answer.total,
        framesOfReplay(replay, answer, this.#playerData),
      );
      // An answer that is only a number takes no path, so its grid would be empty.
      byId("answer-grid", HTMLElement).hidden = !this.#listsMoves(answer) && Boolean(shortest);
    }
    if (shortest)
      this.#addTrack(
        "shortest",
        "A shortest answer",
        shortest.total,
        framesOfShortest(shortest, this.#playerData),
      );
    byId("routes", HTMLElement).hidden = !answer || !shortest;
    // A right answer that is only a number has nothing to watch.
    const isBare = answer?.total === 0 && !replay.fault;
    this.#switchTo(!answer || (isBare && shortest) ? "shortest" : "answer");
  }

  /** @param {{total: number}} answer */
  #listsMoves({ total }) {
    return this.#playerData.listsMoves || total > 0;
  }

  /**
   * @param {"answer" | "shortest"} name
   * @param {string} title
   * @param {number} total
   * @param {Frame[]} frames
   */
  #addTrack(name, title, total, frames) {
    const holder = byId(`${name}-grid`, HTMLElement);
    const [caption, grid] = holder.children;
    const drawn = keptMoves(frames) < total ? `, ${figure(keptMoves(frames))} drawn` : "";
    caption.replaceChildren(
      html("b", "", title),
      html("span", "muted", this.#listsMoves({ total }) ? counted(total, "move") + drawn : ""),
    );
    holder.hidden = false;
    const offending = frames.findIndex((frame) => frame.problem ?? frame.cutOff);
    const besideAnother = name === "shortest" && this.#tracks.answer?.total;
    const index = besideAnother ? frames.length - 1 : Math.max(offending, 0);
    const markGrid = drawGrid(grid, this.#puzzle, frames);
    markGrid(index);
    this.#tracks[name] = { frames, total, index, markGrid };
  }

  /** @param {"answer" | "shortest"} name */
  #switchTo(name) {
    const { frames, total, index } = (this.#track = this.#tracks[name] ?? this.#track);
    byId("show-answer", HTMLElement).setAttribute("aria-pressed", `${name === "answer"}`);
    byId("show-shortest", HTMLElement).setAttribute("aria-pressed", `${name === "shortest"}`);
    byId("to-fault", HTMLElement).hidden = !frames.some((frame) => frame.problem);
    byId("to-clue", HTMLElement).hidden = !frames.some((frame) => frame.isClue);
    byId("to-blamed", HTMLElement).hidden = !frames.some((frame) => frame.isBlamed);
    const missing = total - keptMoves(frames);
    const notices = [
      this.#tracks.answer
        ? ""
        : "The program's own moves were not kept, so this is a shortest answer.",
      missing
        ? `This page holds ${figure(total - missing)} of the answer's ${figure(total)} moves and leaves out ${figure(missing)}.`
        : "",
    ];
    showText("left-out", notices.join(" ").trim());
    showText("numbering", this.#listing.load(this.#puzzle, frames));
    this.#scrubber.max = `${frames.length - 1}`;
    // The slowest speed at which the whole answer takes half a minute at most.
    const speeds = [...this.#speed.options].map((option) => Number(option.value));
    this.#speed.value = `${speeds.find((speed) => frames.length <= 30 * speed) ?? speeds.at(-1)}`;
    this.#stopAt(index);
  }

  /** After the last blamed move, this goes round to the first. */
  #stopAtNextBlamed() {
    const { frames, index } = this.#track;
    const next = frames.findIndex((frame, place) => frame.isBlamed && place > index);
    this.#stopAt(next >= 0 ? next : frames.findIndex((frame) => frame.isBlamed));
  }

  /** @param {number} index */
  #stopAt(index) {
    this.pause();
    this.#show(index);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { frames, total, markGrid } = this.#track;
    const index = (this.#track.index = Math.max(0, Math.min(wanted, frames.length - 1)));
    const frame = frames[index];
    const position = this.#listsMoves(this.#track)
      ? `move ${figure(frame.moves)} of ${figure(total)}`
      : "this answer lists no moves";
    const heading = frame.line ? `Line ${frame.line}: ${frame.text}` : frame.text;
    this.#showLevels(frame);
    markGrid(index);
    this.#scrubber.value = `${index}`;
    this.#scrubber.setAttribute("aria-valuetext", `${position}, ${frame.text}`);
    showText("position", position);
    showText(
      "narration",
      html("b", frame.problem ? "fault" : "", frame.problem ? "✕ " : "", heading),
      html("span", "", narrate(this.#puzzle, frame, frames[index - 1] ?? frame)),
    );
    this.#listing.select(index);
  }

  #play() {
    const last = this.#track.frames.length - 1;
    this.#show(this.#track.index === last ? 0 : this.#track.index + 1);
    let [place, then] = [this.#track.index, performance.now()];
    const tick = () => {
      const now = performance.now();
      // A hidden tab gets no ticks, and must not skip ahead on its return.
      place += (Math.min(now - then, 250) / 1000) * Number(this.#speed.value);
      then = now;
      this.#element.classList.toggle("fast", Number(this.#speed.value) > 3);
      if (Math.floor(place) > this.#track.index) this.#show(Math.floor(place));
      this.#setAnimation(this.#track.index < last ? requestAnimationFrame(tick) : 0);
    };
    tick();
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    this.#setAnimation(0);
  }

  /** @param {number} animation */
  #setAnimation(animation) {
    const changed = !animation !== !this.#animation;
    this.#animation = animation;
    if (!changed) return;
    showText("play", animation ? "Pause" : "Play");
    this.#element.classList.toggle("playing", animation !== 0);
    byId("narration", HTMLElement).setAttribute("aria-live", animation ? "off" : "polite");
  }
}

/** @param {Frame[]} frames */
function keptMoves(frames) {
  return frames.filter((frame) => frame.kind === "move").length;
}
