// What the HUD's widgets are given.
import type { Settings } from '../../shared/settings.js';
import type { Sounds } from '../audio/index.js';
import type { Viewport } from '../draw/topdown/viewport.js';
import type { Controls } from '../input/controls.js';
import type { Rules } from '../net/messages.js';
import type { SpectatorFrame } from '../net/records.js';
import type { Session } from '../net/session.js';
import type { Frame } from '../scene.js';

/** The part of a view that both players and spectators get. */
export type PublicView = Omit<SpectatorFrame, 'queue'>;

export interface Services {
  session: Session;
  controls: Controls;
  settings: Settings;
  sounds: Sounds;
}

/** How the world is being drawn. */
export interface Drawing {
  /** CSS pixels from the centre of the screen to tan θ = 1. */
  focal: number;
  renderWidth: number;
  /** The first picture is still being drawn. */
  blank: boolean;
  /** The first-person view is wanted, but its worker did not start. */
  firstPersonMissing: boolean;
  /** How many of the page's frames so far the renderer has skipped. */
  skippedFrames: number;
  /** What the last frame took, on both threads. */
  frameMilliseconds: number;
  topDown: boolean;
  /** In the top-down view, how the world lies on the screen. */
  viewport?: Viewport;
}

/** One frame, once the first snapshot has arrived. */
export interface State extends Frame, Drawing {
  rules: Rules;
  board: PublicView;
  /** The player's own; null for a spectator. */
  seat: number | null;
  touch: boolean;
  captured: boolean;
  /** The player aims by touch or with a free cursor, in the top-down view with north up. */
  northUp: boolean;
}

/** A piece of the HUD. */
export interface Widget {
  node: HTMLElement;
  update(state: State): void;
}
