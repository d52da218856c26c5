// Builds HUD states for tests.
import { readFileSync } from 'node:fs';

export const { rules, map, roster } = JSON.parse(readFileSync(new URL('../data/hello.json', import.meta.url), 'utf8'));

const PRICES = { light_shield: 400, heavy_shield: 1000, ability_c: 200, ability_q: 250 };

/** An offer for each item, refused when `owned` lists it or `credits` will not cover it. */
export function shopFor(credits, owned = []) {
  const guns = rules.weapons.filter(({ slot }) => slot !== 'knife').map(({ weapon, price }) => [weapon, price]);
  return [...guns, ...Object.entries(PRICES)].map(([item, price]) => {
    const refusal = owned.includes(item) ? 'already_owned' : price > credits ? 'too_expensive' : null;
    return { item, price, refusal, owned: owned.includes(item), sellable: false };
  });
}

/** Seat 0, alive and in control in the middle of round 3. Records are merged with their changes, and lists replaced. */
export function viewWith({ link, round, me, spike, score = [1, 1], held = [0, 0, 1, 0], ...lists } = {}) {
  return {
    link: { control: 'you', can_take_over: false, ready: false, unready: 1, ...link },
    round: { phase: 'live', number: 3, clock: 4000, phase_ticks: 6400, winner: null, reason: null, ...round },
    me: {
      ...{ seat: 0, agent: 'ember', side: 'attack', action: 'idle', interaction: null, pick_up: null, speed: 432 },
      ...{ health: 100, shield: 0, credits: 800, weapon: 'classic', primary: null, sidearm: 'classic', ...me },
    },
    spike: { state: 'unknown', carrier: null, ...spike },
    teams: score.map((points, team) => ({ team, score: points })),
    kit: rules.agents[0].abilities.map((ability, slot) => {
      return { key: 'cqex'[slot], ability, held: held[slot], ready: slot < 3 && held[slot] > 0, cooldown: 0 };
    }),
    players: Array.from({ length: 10 }, (_, seat) => ({ seat, team: seat < 5 ? 0 : 1, agent: 'ember' })),
    shop: [],
    ...lists,
  };
}

export function stateWith(changes, { scene, ...outer } = {}) {
  const view = viewWith(changes);
  return {
    ...{ now: 0, connection: 'open', roster, rules, board: view, seat: 0, touch: false, captured: true },
    northUp: Boolean(outer.touch),
    scene: { seat: outer.seat ?? 0, view, rules, map, fired: null, sounds: [], eye: { speed: 0 }, ...scene },
    ...outer,
  };
}

export const spectatorWith = (changes) => ({ ...stateWith(changes), scene: null, seat: null, captured: false });

/** Rich text as a string, with each key as its action in brackets. */
export const plain = (text) => text && text.map((part) => (part.action ? `[${part.action}]` : part)).join('');
