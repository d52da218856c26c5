// What passes between the page and the worker that draws the first-person view. The worker speaks first, to say that it
// runs. It is then given the canvas, and after that one order at a time, each of which it answers.
import type { DrawOptions, WorldScene } from '../scene.js';

/** The size of a picture, and its pixels for tan θ = 1. */
export interface Film {
  width: number;
  height: number;
  focal: number;
}

/** What lasts from frame to frame. */
export type Setting = Pick<WorldScene, 'map' | 'rules'>;

export interface Order {
  /** Null while it is the same. */
  setting: Setting | null;
  moment: Omit<WorldScene, keyof Setting>;
  options: DrawOptions;
  film: Film;
}

/** `prepared`: it went on to make something for later, so its time says nothing about the frames to come. */
export type Answer = 'drawn' | 'prepared' | Error;
