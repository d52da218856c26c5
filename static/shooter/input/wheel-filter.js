// Turns wheel events into steps: one for each notch of a mouse wheel, and one for a whole trackpad swipe.
// A swipe is a second or more of events whose size rises and then fades. A wheel's notches are all the same size.

/** A pause this long ends a swipe. */
const GESTURE_GAP_MILLISECONDS = 160;
/** Limits a wheel that spins freely. */
const MIN_STEP_INTERVAL_MILLISECONDS = 90;
/** No wheel reports a notch as fewer pixels than this, except on macOS, where the pauses tell notches apart. */
const MIN_NOTCH_PIXELS = 40;
/** A new swipe has begun when a fading one grows by this factor, to at least this size. */
const NEW_SWIPE = { growth: 3, pixels: 12 };

export class WheelFilter {
  #lastEventAt = -Infinity;
  #lastStepAt = -Infinity;
  /** The current gesture. `trough` is its smallest event since the peak. */
  #gesture = { direction: 0, first: 0, peak: 0, trough: 0, isWheel: false };

  /**
   * @param {Pick<WheelEvent, 'deltaX' | 'deltaY' | 'timeStamp'>} event
   * @returns {number} 1 for a step towards the player, -1 for a step away, or 0.
   */
  filter({ deltaX, deltaY, timeStamp }) {
    // With Shift held, for walking, the wheel is reported sideways.
    const delta = Math.abs(deltaX) > Math.abs(deltaY) ? deltaX : deltaY;
    if (delta === 0) return 0;
    const [direction, size] = [Math.sign(delta), Math.abs(delta)];
    const gesture = this.#gesture;

    const paused = timeStamp - this.#lastEventAt >= GESTURE_GAP_MILLISECONDS;
    // The end of a swipe jitters by a pixel or two in any direction.
    const reversed = direction !== gesture.direction && size >= NEW_SWIPE.pixels;
    const faded = gesture.trough < gesture.peak / NEW_SWIPE.growth;
    const swipedAgain = faded && size >= Math.max(NEW_SWIPE.pixels, NEW_SWIPE.growth * gesture.trough);
    const isNewGesture = paused || reversed || swipedAgain;
    this.#lastEventAt = timeStamp;

    if (isNewGesture) {
      this.#gesture = { direction, first: size, peak: size, trough: size, isWheel: size >= MIN_NOTCH_PIXELS };
    } else {
      // A busy browser adds two notches together.
      gesture.isWheel &&= size === gesture.first || size === 2 * gesture.first;
      gesture.trough = size >= gesture.peak ? size : Math.min(gesture.trough, size);
      gesture.peak = Math.max(gesture.peak, size);
    }
    if (!(isNewGesture || gesture.isWheel) || timeStamp - this.#lastStepAt < MIN_STEP_INTERVAL_MILLISECONDS) return 0;
    this.#lastStepAt = timeStamp;
    return direction;
  }
}
