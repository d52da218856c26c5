// The text of teammates' callouts.

/** @import { GameMap } from '../../net/messages.js' */
/** @import { Callout } from '../../net/records.js' */

/** @type {Record<Callout['call'], (place: string, count: number) => string>} */
const WORDING = {
  enemy: (place, count) => `${count > 1 ? `${count} enemies` : 'Enemy'} at ${place}`,
  spike: (place) => `Spike at ${place}`,
  attack: (place) => `Let’s take ${place}`,
  fake: (place) => `Faking ${place}`,
  rotate: (place) => `Rotating to ${place}`,
  retake: (place) => `Retake ${place} together`,
  planting: (place) => `Planting at ${place}`,
  defusing: () => 'Defusing, cover me',
  flashing: (place) => `Flashing ${place}, look away`,
  save: () => 'Let’s save',
  ping: (place) => `Look at ${place}`,
};

/** @type {(callout: Callout, map: GameMap) => string} */
export const calloutText = ({ call, place, count }, map) => WORDING[call](map.places[place].name, count);
