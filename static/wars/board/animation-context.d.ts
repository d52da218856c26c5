// What the board gives each animation.
import type { SoundName } from '../audio/recipes.js';
import type { GameEvent } from './board.js';
import type { Effects } from './effects.js';
import type { Vector } from './maths.js';
import type { Scene } from './scene.js';
import type { Timeline } from './timeline.js';

export interface AnimationContext {
  scene: Scene;
  timeline: Timeline;
  effects: Effects;
  /** The bearing in which buildings face. */
  facing: number;
  sound: (name: SoundName, at?: Vector) => void;
  /** Moves the camera to show the points, and returns the seconds to wait for that. */
  follow: (points: Vector[]) => number;
  onEventShown: (event: GameEvent) => void;
}

export type EventOf<Name extends GameEvent['event']> = Extract<GameEvent, { event: Name }>;
