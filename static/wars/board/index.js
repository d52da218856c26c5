// The 3D board's public interface: it shows positions, animates events and reports which hex was picked.
import { Sounds } from '../audio/index.js';
import { Badges, pickBadge } from './badges.js';
import { Camera } from './camera.js';
import { animateEvents } from './animations.js';
import { Effects } from './effects.js';
import { emitters } from './emitters.js';
import { Gestures } from './gestures.js';
import { centre, sameHex } from './hexes.js';
import { markIcons } from './marks.js';
import { add, clamp, heading, normalize } from './maths.js';
import { pick } from './picking.js';
import { portraitCanvas } from './portrait.js';
import { buildingPoses, unitPoses } from './poses.js';
import { RenderLoop } from './render-loop.js';
import { Scene } from './scene.js';
import { Timeline } from './timeline.js';
/** @import { SoundName } from '../audio/recipes.js' */
/** @import { GameEvent, Hex, Kind, Marks, Options, Pick, Position, Side, Spot } from './board.js' */
/** @import { Vector } from './maths.js' */
/** @import { Coroutine } from './timeline.js' */

/** South's badges are round and north's are diamonds, so the colours are never the only sign. */
export const SIDE_COLOURS = { south: '#2f8dff', north: '#ff5a2a' };
const FOLLOW_SECONDS = 0.35;
/** The sun's direction in radians: behind the player's left shoulder. */
const SUN_BEARING = 2.65;

export class Board {
  /** A click or a tap. @type {(pick: Pick) => void} */
  onPick = () => {};
  /** The mouse is over another hex. @type {(hex: Hex | null) => void} */
  onHover = () => {};
  /**
   * Once for each event given to `play`, in order, when it has been shown or skipped. `units` are as they then stand.
   * @type {(event: GameEvent, units: Position['units']) => void}
   */
  onEvent = () => {};
  /** The camera has moved, so whatever `project` placed is stale. @type {() => void} */
  onView = () => {};
  /** @type {Options} */
  #options = {
    stats: {},
    viewpoint: 'south',
    insets: { top: 0, right: 0, bottom: 0, left: 0 },
    grid: true,
    heights: false,
    paused: false,
    speed: 1,
    volume: 0.7,
    reducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches,
    still: false,
    keys: true,
  };
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Map<string, Marks>} */
  #markLayers = new Map();
  /** All the layers together. @type {Marks} */
  #marks = {};
  /** @type {Hex | null} */
  #hovered = null;
  #camera = new Camera();
  #timeline = new Timeline();
  #effects = new Effects(this.#timeline);
  #sounds = new Sounds();
  #viewChanged = false;
  #gestures;
  #renderLoop;

  /**
   * Null without WebGL2. The page's CSS sizes the canvas, and the board follows it.
   * @param {HTMLCanvasElement} canvas @param {Partial<Options>} [options]
   */
  static create(canvas, options = {}) {
    const gl = canvas.getContext('webgl2', { alpha: false });
    return gl && new Board(canvas, gl, options);
  }

  /** @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl @param {Partial<Options>} options */
  constructor(canvas, gl, options) {
    this.#renderLoop = new RenderLoop(canvas, gl, {
      advance: (seconds) => this.#advance(seconds),
      frameData: () => this.#frameData(),
      idles: () => this.#animatesIdle && this.#scene !== null,
      resized: (width, height) => {
        Object.assign(this.#camera, { width, height });
        this.#refit();
      },
    });
    this.#gestures = new Gestures(canvas, this.#camera, {
      tap: (x, y, touch, secondary) => this.onPick({ hex: this.#pick(x, y), touch, secondary }),
      hover: (pixel) => {
        const hex = pixel && this.#pick(pixel[0], pixel[1]);
        if (!sameHex(hex, this.#hovered)) this.onHover((this.#hovered = hex));
      },
      moved: () => this.#moveView(),
      home: () => this.frame(),
    });
    // A hidden tab gets no frames, and its game must not wait for them.
    document.addEventListener('visibilitychange', () => document.hidden && !this.#options.paused && this.skip());
    this.configure(options);
  }

  get renderStats() {
    return this.#renderLoop.renderStats;
  }

  /** Whether events are still being shown. */
  get playing() {
    return this.#timeline.busy;
  }

  /** Changes the options given, and keeps the rest. @param {Partial<Options>} options */
  configure(options) {
    const { viewpoint, insets } = this.#options;
    this.#options = { ...this.#options, ...options };
    this.#sounds.speaker.setVolume(this.#options.volume);
    if (this.#scene) this.#scene.stats = this.#options.stats;
    this.#gestures.keysEnabled = this.#options.keys;
    this.#camera.insets = { ...this.#options.insets };
    if (this.#options.viewpoint !== viewpoint) this.#camera.framed = true;
    if (this.#options.viewpoint !== viewpoint || JSON.stringify(insets) !== JSON.stringify(this.#options.insets))
      this.#refit();
    this.#renderLoop.redraw();
  }

  /** Shows a position at once, skipping whatever is playing. A map of a new size is framed. @param {Position} position */
  show(position) {
    if (this.playing) this.skip();
    this.#set(position);
  }

  /**
   * Animates events after any already playing, then shows the position that they lead to.
   * @param {GameEvent[]} events @param {Position} after @returns {Promise<void>}
   */
  play(events, after) {
    const played = this.#timeline.run(this.#animate(events, after));
    if (document.hidden) this.skip();
    this.#renderLoop.redraw();
    return played;
  }

  /** Ends at once all that `play` was given. */
  skip() {
    this.#timeline.skip();
    this.#effects.clear();
    this.#renderLoop.redraw();
  }

  /** Replaces one layer's marks, and keeps those of the others. @param {Marks} marks */
  mark(marks, layer = 'selection') {
    if (JSON.stringify(marks) === JSON.stringify(this.#markLayers.get(layer) ?? {})) return;
    this.#markLayers.set(layer, structuredClone(marks));
    this.#marks = Object.assign({}, ...this.#markLayers.values());
    this.#renderLoop.redraw();
  }

  /** Every layer's marks together. */
  get marks() {
    return this.#marks;
  }

  /** @param {Hex} hex @returns {Spot} */
  project(hex) {
    const spot = this.#camera.projection().project(this.#pointOf(hex));
    return { x: spot.x, y: spot.y, visible: this.#camera.shows(spot) };
  }

  /** Brings a hex into view, if it is not well inside already. @param {Hex} hex */
  focus(hex) {
    if (this.#camera.follow([this.#pointOf(hex)])) this.#moveView();
  }

  /** Shows the whole map, from the viewpoint's edge. */
  frame() {
    this.#camera.frame(this.#homeYaw);
    this.#moveView();
  }

  /** Turns and zooms, for on-screen buttons. @param {number} radians @param {number} closer 2 is twice as close. */
  nudge(radians, closer) {
    this.#camera.nudge([0, 0], radians, closer);
    this.#moveView();
  }

  /** @param {'select' | 'refuse'} name */
  cue(name) {
    this.#sounds.play(name);
  }

  /** A new square canvas, clear behind the unit. @param {Kind} kind @param {Side} side @param {number} [pixels] */
  unitPortrait(kind, side, pixels = 128) {
    return portraitCanvas(kind, side, pixels);
  }

  get #homeYaw() {
    return this.#options.viewpoint === 'south' ? 0 : Math.PI;
  }

  /** The bearing in which buildings face: towards the player. */
  get #facing() {
    return this.#homeYaw + Math.PI / 2;
  }

  get #animatesIdle() {
    return !this.#options.still && !this.#options.reducedMotion;
  }

  /** @param {Position} position */
  #set(position) {
    if (this.#scene?.leadsTo(position)) this.#scene.show(position);
    else {
      this.#scene = new Scene(position, this.#options.stats);
      this.#effects.clear();
      const { bounds } = this.#scene.terrain;
      if (bounds.join() !== this.#camera.bounds.join()) {
        Object.assign(this.#camera, { bounds, framed: true });
        this.#renderLoop.measure();
        this.#refit();
      }
    }
    this.#renderLoop.redraw();
  }

  /** @param {GameEvent[]} events @param {Position} after @returns {Coroutine} */
  *#animate(events, after) {
    const unitsShown = () => after.units.map((unit, id) => this.#scene?.actors[id]?.unit ?? unit);
    /** @param {GameEvent} event */
    const onEventShown = (event) => this.onEvent(event, unitsShown());
    if (this.#scene) {
      const [sound, follow] = [this.#sound.bind(this), this.#follow.bind(this)];
      const [scene, timeline, effects, facing] = [this.#scene, this.#timeline, this.#effects, this.#facing];
      try {
        yield* animateEvents({ scene, timeline, effects, facing, sound, follow, onEventShown }, events);
      } catch (error) {
        // A bug in an animation must not stop the game.
        reportError(error);
      }
    } else events.forEach(onEventShown);
    this.#set(after);
  }

  /** @param {SoundName} name @param {Vector} [at] */
  #sound(name, at) {
    if (this.#timeline.skipping) return;
    this.#sounds.play(name, at && clamp(this.#camera.projection().project(at).x / this.#camera.width - 0.5, -0.7, 0.7));
  }

  /** @param {Vector[]} points */
  #follow(points) {
    if (this.#timeline.skipping || this.#gestures.steering || !this.#camera.follow(points)) return 0;
    this.#moveView();
    return FOLLOW_SECONDS;
  }

  #refit() {
    this.#camera.refit(this.#homeYaw);
    this.#camera.snapToGoal();
    this.#moveView();
  }

  #moveView() {
    if (!this.#animatesIdle) this.#camera.snapToGoal();
    this.#viewChanged = true;
    this.#renderLoop.redraw();
  }

  /** @param {Hex} hex */
  #pointOf(hex) {
    const [x, z] = centre(hex);
    return this.#scene?.terrain.surface(x, z) ?? [x, 0, z];
  }

  /** @param {number} x @param {number} y */
  #pick(x, y) {
    const scene = this.#scene;
    if (!scene) return null;
    const projection = this.#camera.projection();
    const bodies = scene.visibleActors.map((actor) => scene.bodyCentre(actor));
    const towers = scene.visibleActors.flatMap((actor) =>
      actor.isHeadquarters ? [add(scene.foot(actor), [0, 1.3, 0])] : [],
    );
    return pickBadge(projection, scene, x, y) ?? pick(projection, scene.terrain, [...bodies, ...towers], x, y);
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const { speed, paused } = this.#options;
    this.#gestures.steer(seconds);
    if (!paused) this.#timeline.advance(seconds * speed);
    this.#effects.prune();
    if (this.#viewChanged || this.#camera.moving) {
      this.#viewChanged = false;
      this.#camera.update(this.#animatesIdle ? seconds * (this.playing ? Math.max(1, speed) : 1) : Infinity);
      this.onView();
    }
    const animating = !paused && (this.playing || this.#effects.alive);
    return animating || this.#camera.moving || this.#gestures.steering;
  }

  #frameData() {
    const scene = this.#scene;
    if (!scene) return null;
    const { grid, heights, reducedMotion } = this.#options;
    const { pose } = this.#camera;
    // The time wraps to keep the shaders' floats precise, at a period that every wave shares.
    const seconds = this.#animatesIdle ? (performance.now() / 1000) % (20 * Math.PI) : 0;
    const projection = this.#camera.projection({
      ...pose,
      z: pose.z + (reducedMotion ? 0 : this.#effects.shakeOffset()),
    });
    const facing = this.#facing;
    const buildings = buildingPoses(scene, seconds, facing);
    const badges = new Badges(projection);
    badges.glow(buildings, seconds);
    badges.heights(scene, heights ? scene.terrain.hexes : (this.#marks.floods ?? []));
    badges.doors(scene);
    badges.countdowns(scene);
    badges.health(scene);
    markIcons(badges, scene, this.#marks, seconds);
    badges.numbers(this.#effects.labels, this.#timeline.now, reducedMotion);
    const poses = [...unitPoses(scene, seconds, !reducedMotion, facing), ...buildings];
    const sun = normalize(add([0, 0.85, 0], heading(this.#homeYaw + SUN_BEARING)));
    return {
      scene,
      effects: this.#effects,
      marks: this.#marks,
      poses,
      emitters: emitters(scene, buildings),
      sprites: badges.floats,
      projection,
      sun,
      seconds,
      grid,
    };
  }
}
