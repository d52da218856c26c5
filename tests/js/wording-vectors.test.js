// The page says what the terminal says. The vectors are written from `src/shooter/clients/terminal/wording.rs`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { matchBanner, plantBanner, roundBanner, roundStartBanner } from '../../static/shooter/hud/logic/banner-text.js';
import { calloutText } from '../../static/shooter/hud/logic/callouts.js';
import { promptLine } from '../../static/shooter/hud/logic/prompt.js';
import { plain, spectatorWith, stateWith } from './hud-state.js';

const vectors = JSON.parse(readFileSync(new URL('../data/wording-vectors.json', import.meta.url), 'utf8'));
const titleAndDetail = (banner) => banner && [banner.title, banner.detail];

const PAGE_TEXT = {
  dead: () => plain(promptLine(stateWith({ link: { control: 'dead' }, me: { action: 'dead' } }))),
  ready: ({ unready }) => plain(promptLine(stateWith({ link: { ready: true, unready }, round: { phase: 'buy' } }))),
  callout: ({ call, place, count }) => calloutText({ call, place: 0, count }, { places: [{ name: place }] }),
  start({ phase, number, side }) {
    const state = stateWith({ round: { phase, number, clock: 100, phase_ticks: 100 }, me: { side } });
    return titleAndDetail(roundStartBanner(state) ?? plantBanner(state));
  },
  outcome({ round, team, score }) {
    const state = (team === null ? spectatorWith : stateWith)({ round, score });
    return titleAndDetail(roundBanner(state) ?? matchBanner(state));
  },
};

for (const [kind, pageText] of Object.entries(PAGE_TEXT)) {
  test(`the page and the terminal agree on each "${kind}" sentence`, () => {
    const cases = vectors.filter((vector) => vector.kind === kind);
    assert.ok(cases.length > 0);
    for (const vector of cases) assert.deepEqual(pageText(vector), vector.text, JSON.stringify(vector));
  });
}
