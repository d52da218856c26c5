// The screen-space geometry of the object being drawn. `MeshRenderer` writes it, and the z-buffer reads it. The arrays
// are in one constant object because V8 then inlines their addresses into loops, saving seven instructions per look-up.

/** The numbers per point: column, row, inverse depth (which is linear in screen space) and brightness. */
export const POINT = 4;
export const MAX_POINTS = 8192;
/** A visible face's index fits in this many bits. */
export const FACE_BITS = 11;
export const MAX_FACES = 1 << FACE_BITS;

export const geometry = {
  points: new Float64Array(MAX_POINTS * POINT),
  /** The index in `points` of each corner of each face, face after face. */
  corners: new Int32Array(MAX_POINTS * 2),
  /** Where each face begins in `corners`, and where the last one ends. */
  faceStarts: new Int32Array(MAX_FACES + 1),
  /** Each face's first column, and the one after its last. */
  faceColumns: new Int32Array(MAX_FACES * 2),
  facePixels: new Int32Array(MAX_FACES),
  /** An edge is two indices into `points`, 16 bits each. */
  rimEdges: new Int32Array(MAX_POINTS),
  smoothEdges: new Int32Array(MAX_POINTS),
};

/** The first pixel whose centre is past a coordinate. A negative coordinate gives 0 or less. @param {number} place */
export function firstPixelFrom(place) {
  return (place + 0.5) | 0;
}
