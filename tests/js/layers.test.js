// Holds the client's architecture: imports run one way between folders, and no modules import each other in a cycle.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';

const STATIC = new URL('../../static/', import.meta.url);

/**
 * What each layer may import, besides itself and `shared`. A layer is a folder, or one file. A module belongs to the
 * layer with the longest matching path, so `shooter` means only the small helpers at the top of that folder.
 */
const LAYERS = {
  shared: [],
  play: [],
  me: ['shooter/hud'],

  shooter: [],
  'shooter/net': ['shooter'],
  'shooter/input': ['shooter', 'shooter/net'],
  'shooter/draw': ['shooter', 'shooter/net'],
  'shooter/audio': ['shooter', 'shooter/net'],
  'shooter/hud': ['shooter', 'shooter/net', 'shooter/input', 'shooter/draw'],
  'shooter/replay': ['shooter', 'shooter/net', 'shooter/input', 'shooter/draw', 'shooter/audio', 'shooter/hud'],
  'shooter/editor': ['shooter', 'shooter/net', 'shooter/draw'],
  'shooter/main.js': ['shooter', 'shooter/net', 'shooter/input', 'shooter/draw', 'shooter/audio', 'shooter/hud'],

  wars: ['wars/board'],
  'wars/net': [],
  'wars/audio': [],
  'wars/board': ['wars/audio'],
  'wars/play': ['wars', 'wars/net', 'wars/audio', 'wars/board'],
  'wars/screens': ['wars', 'wars/net', 'wars/audio', 'wars/board', 'wars/play'],
  'wars/campaign': ['wars', 'wars/net', 'wars/audio', 'wars/board', 'wars/play', 'wars/screens'],
  'wars/coach': ['wars', 'wars/net', 'wars/audio', 'wars/board', 'wars/play', 'wars/screens'],
  'wars/puzzle': ['wars', 'wars/net', 'wars/audio', 'wars/board', 'wars/play', 'wars/screens', 'wars/campaign'],
  'wars/main.js': [
    'wars',
    'wars/net',
    'wars/audio',
    'wars/board',
    'wars/play',
    'wars/screens',
    'wars/campaign',
    'wars/coach',
    'wars/puzzle',
  ],
};

/** The modules that a module imports when it runs. Types, which are imported in comments, are left out. */
function importsOf(path) {
  const source = readFileSync(new URL(path, STATIC), 'utf8');
  const specifiers = [...source.matchAll(/^(?:import|export)\s(?:[^;'=]*?\sfrom\s)?'([^']+\.js)'/gm)];
  return specifiers.map(([, specifier]) => posix.join(posix.dirname(path), specifier));
}

/** The modules that a module loads with `import()`. */
function dynamicImportsOf(path) {
  const code = readFileSync(new URL(path, STATIC), 'utf8').replaceAll(/\/\*[^]*?\*\//g, '');
  const specifiers = [...code.matchAll(/\bimport\('([^']+)'\)/g)];
  return specifiers.map(([, specifier]) => posix.join(posix.dirname(path), specifier));
}

const modules = readdirSync(STATIC, { recursive: true }).filter((path) => path.endsWith('.js'));
const imports = new Map(modules.map((path) => [path, importsOf(path)]));

/** The layer that a module's folder is in. A new folder has none until it is added to `LAYERS`. */
function layerOf(path) {
  const [top, folder, ...rest] = path.split('/');
  const layer = rest.length > 0 || path in LAYERS ? `${top}/${folder}` : top;
  assert.ok(layer in LAYERS, `${path} is in no layer`);
  return layer;
}

/** A cycle in a graph, as the list of its nodes, or null if it has none. */
function findCycle(graph) {
  const finished = new Set();
  function visit(node, trail) {
    if (trail.includes(node)) return [...trail.slice(trail.indexOf(node)), node];
    if (finished.has(node)) return null;
    for (const next of graph.get(node)) {
      const cycle = visit(next, [...trail, node]);
      if (cycle) return cycle;
    }
    finished.add(node);
    return null;
  }
  return [...graph.keys()].reduce((cycle, node) => cycle ?? visit(node, []), null);
}

test('the scan finds imports, and the search finds cycles', () => {
  assert.ok(imports.get('shooter/main.js').includes('shooter/hud/index.js'));
  const graph = new Map(Object.entries({ a: ['b'], b: ['c'], c: ['b'] }));
  assert.deepEqual(findCycle(graph), ['b', 'c', 'b']);
});

test('the layers run one way, and the games never import each other', () => {
  assert.equal(findCycle(new Map(Object.entries(LAYERS))), null);
  const gameOf = (layer) => layer.split('/')[0];
  for (const [layer, allowed] of Object.entries(LAYERS).filter(([layer]) => /^(shooter|wars)/.test(layer))) {
    for (const other of allowed) assert.equal(gameOf(other), gameOf(layer));
  }
});

test('each module imports only from its own layer and those that it is allowed', () => {
  const violations = [...imports].flatMap(([path, targets]) => {
    const allowed = ['shared', layerOf(path), ...LAYERS[layerOf(path)]];
    return [...targets, ...dynamicImportsOf(path)]
      .filter((target) => !allowed.includes(layerOf(target)))
      .map((target) => `${path} → ${target}`);
  });
  assert.deepEqual(violations, []);
});

test('no modules import each other in a cycle', () => {
  assert.equal(findCycle(imports)?.join(' → '), undefined);
});
