// The board as the page sees it: it shows positions, plays events, and says which hex was pointed at.
import { centre, hexAt } from './hexes.js';
/** @import { Figures, GameEvent, Hex, Kind, Marks, Options, Pick, Position, Side, Spot } from './board.js' */

/** South's badges are round and north's are diamonds, so the colours are never the only sign. */
export const SIDE_COLOURS = { south: '#2f8dff', north: '#ff5a2a' };

export class Board {
  /** A click or a tap. @type {(pick: Pick) => void} */
  onPick = () => {};
  /** The mouse is over another hex. @type {(hex: Hex | null) => void} */
  onHover = () => {};
  /** Once for each event given to `play`, in order, as it is shown or skipped. @type {(event: GameEvent) => void} */
  onEvent = () => {};
  /** The camera has moved, so whatever `project` placed is stale. @type {() => void} */
  onView = () => {};
  /** @type {Figures} */
  figures = { frames: 0, drawCalls: 0, triangles: 0, milliseconds: 0, resolution: 1 };
  /** Whether events are still being shown. */
  playing = false;
  /** @type {Partial<Options>} */
  #options = {};
  /** @type {Marks} */
  #marks = {};
  #canvas;
  #scale = 1;

  /**
   * Null without WebGL2. The page's CSS sizes the canvas, and the board follows it.
   * @param {HTMLCanvasElement} canvas @param {Partial<Options>} [options]
   */
  static create(canvas, options = {}) {
    return canvas.getContext('webgl2') && new Board(canvas, options);
  }

  /** @param {HTMLCanvasElement} canvas @param {Partial<Options>} options */
  constructor(canvas, options) {
    this.#canvas = canvas;
    this.configure(options);
    /** @param {MouseEvent} event */
    const under = (event) => hexAt(event.offsetX / this.#scale - 1, event.offsetY / this.#scale - 1);
    canvas.addEventListener('click', (event) => this.onPick({ hex: under(event), touch: false, secondary: false }));
    canvas.addEventListener('mousemove', (event) => this.onHover(under(event)));
  }

  /** Changes the options given, and keeps the rest. @param {Partial<Options>} options */
  configure(options) {
    Object.assign(this.#options, options);
  }

  /** Shows a position at once, skipping whatever is playing. A map of a new size is framed. @param {Position} position */
  show({ rows }) {
    const [width, depth] = centre([rows[0].length + 1, rows.length + 1]);
    this.#scale = Math.min(this.#canvas.clientWidth / width, this.#canvas.clientHeight / depth);
  }

  /**
   * Animates events after any already playing, then shows the position that they lead to.
   * @param {GameEvent[]} events @param {Position} after @returns {Promise<void>}
   */
  async play(events, after) {
    events.forEach((event) => this.onEvent(event));
    this.show(after);
  }

  /** Ends at once all that `play` was given. */
  skip() {}

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
  }

  /** @param {Hex} hex @returns {Spot} */
  project(hex) {
    const [x, z] = centre(hex);
    return { x: (x + 1) * this.#scale, y: (z + 1) * this.#scale, visible: true };
  }

  /** Brings a hex into view, if it is not well inside already. @param {Hex} hex */
  focus(hex) {
    this.#marks.cursor = hex;
  }

  /** Shows the whole map, from the viewpoint's edge. */
  frame() {}

  /** Turns and zooms, for on-screen buttons. @param {number} _radians @param {number} _closer 2 is twice as close. */
  nudge(_radians, _closer) {}

  /** @param {'select' | 'refuse'} _name */
  cue(_name) {}

  /** A new square canvas, clear behind the unit. @param {Kind} _kind @param {Side} _side @param {number} [pixels] */
  unitPortrait(_kind, _side, pixels = 128) {
    return Object.assign(document.createElement('canvas'), { width: pixels, height: pixels });
  }
}
