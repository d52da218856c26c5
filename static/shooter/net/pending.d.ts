// Fields of the hello that `messages.d.ts` does not list yet.
import './messages.js';

declare module './messages.js' {
  interface GameMap {
    heights: string[];
  }

  interface Rules {
    band_metres: number[];
    fire_rate_tolerance: number;
  }
}
