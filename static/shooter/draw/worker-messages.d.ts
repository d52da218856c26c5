// Messages between the page and the worker that draws the first-person view. The worker first reports that it is
// running. It is then sent its setup, and after that one request at a time, each of which gets a result.
import type { DrawOptions, WorldScene } from '../scene.js';
import type { Columns } from './surface.js';

export interface WorkerSetup {
  canvas: OffscreenCanvas;
  /** How many workers draw each frame, this one included. */
  sliceCount: number;
}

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

/** From the presenter to a slice's worker, which answers with a `SliceResult` or an `Error`. */
export interface SliceRequest {
  request: DrawRequest;
  slice: Columns;
}

export interface SliceResult<Picture> {
  picture: Picture;
  /** How long the slice took to draw. */
  milliseconds: number;
  /** Textures or meshes were built afterwards. */
  prepared: boolean;
}
