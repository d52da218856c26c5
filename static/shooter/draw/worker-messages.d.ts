// Messages between the page and the worker that draws the first-person view. The worker first reports that it is
// running. It is then sent the canvas, and after that one request at a time, each of which gets a result.
import type { DrawOptions, WorldScene } from '../scene.js';

/** A frame's size and focal length, in pixels. */
export interface FrameSize {
  width: number;
  height: number;
  focal: number;
}

/** Sent once for each map. */
export type MapData = Pick<WorldScene, 'map' | 'rules'>;

export interface DrawRequest {
  /** Null if unchanged. */
  mapData: MapData | null;
  frame: Omit<WorldScene, keyof MapData>;
  options: DrawOptions;
  frameSize: FrameSize;
}

/** `prepared`: the worker also built textures or meshes, so this frame's time is not representative. */
export type DrawResult = 'drawn' | 'prepared' | Error;
