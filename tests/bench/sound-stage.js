// A page in which both games' sounds are rendered offline and measured.
import { contextAt, eventsOf, siege, skirmish, watch } from '../js/support/wars-board.js';
import { openCanvas } from './stage.js';

/** The board's fastest speed short of instant. */
const SPEED = 4;

/** When each sound of a recorded hex game starts. */
function soundsOf(game) {
  const sounds = [];
  const context = contextAt(game.opening);
  context.sound = (name) => sounds.push({ name, at: context.timeline.now / SPEED });
  watch(context, eventsOf(game), 1);
  return sounds;
}

/** Gives the functions of `sound-survey.js`. */
export async function openSoundSurvey(browser) {
  const { page } = await openCanvas(browser);
  const run = (name, argument) =>
    page.evaluate(
      async ([name, argument]) => (await import('/tests/bench/sound-survey.js'))[name](argument),
      [name, argument],
    );
  return {
    levels: (game) => run('levels', game),
    directions: () => run('directions'),
    mixes: () => run('mixes', { 'a hex skirmish at 4×': soundsOf(skirmish), 'a hex siege at 4×': soundsOf(siege) }),
    crowdedOut: () => run('crowdedOut'),
  };
}
