// The hex game's recorded positions and events, and a way to animate them without a browser.
import { readFileSync } from 'node:fs';
import { animateEvents } from '../../../static/wars/board/animations.js';
import { Effects } from '../../../static/wars/board/effects.js';
import { Scene } from '../../../static/wars/board/scene.js';
import { Timeline } from '../../../static/wars/board/timeline.js';

export const { maps, stats, skirmish, siege } = JSON.parse(
  readFileSync(new URL('../../data/wars-board.json', import.meta.url)),
);

export const eventsOf = ({ steps }) => steps.flatMap(({ events }) => events);
export const sceneAt = (position) => new Scene(position, stats);

export function contextAt(position) {
  const timeline = new Timeline();
  const [heard, announced] = [[], []];
  return {
    scene: sceneAt(position),
    timeline,
    effects: new Effects(timeline),
    facing: Math.PI / 2,
    sound: (name) => timeline.skipping || heard.push(name),
    onEventShown: (event) => announced.push(event),
    follow: () => 0,
    heard,
    announced,
  };
}

/** Plays events to their end, in frames of some seconds. */
export function watch(context, events, seconds, eachFrame = () => {}) {
  context.timeline.run(animateEvents(context, events));
  while (context.timeline.busy) {
    context.timeline.advance(seconds);
    context.effects.prune();
    eachFrame();
  }
}
