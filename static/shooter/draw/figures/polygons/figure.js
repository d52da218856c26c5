// The one figure being drawn, already on the screen. The painter writes it, and the rasteriser reads it.
// Tables that a function takes from a constant object at its start have their addresses compiled into its loops, which
// in V8 saves seven instructions on every look-up.

/** A point is a column, a row, a nearness (1 / distance, which is linear on the screen) and a tone. */
export const POINT = 4;
export const MAX_POINTS = 8192;
/** Faces in sight are numbered in this many bits. */
export const FACE_BITS = 11;
export const MAX_FACES = 1 << FACE_BITS;

export const figure = {
  points: new Float64Array(MAX_POINTS * POINT),
  /** Where each corner of each face is in `points`, end to end. */
  corners: new Int32Array(MAX_POINTS * 2),
  /** Where each face begins in `corners`, and where the last one ends. */
  faceStarts: new Int32Array(MAX_FACES + 1),
  facePixels: new Int32Array(MAX_FACES),
  /** An edge is two places in `points`, 16 bits each. */
  rimEdges: new Int32Array(MAX_POINTS),
  smoothEdges: new Int32Array(MAX_POINTS),
};

/** The first pixel whose middle is past a place. Any place off the top or left gives none above 0. @param {number} place */
export function pixelAfter(place) {
  return (place + 0.5) | 0;
}
