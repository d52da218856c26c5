// What the hex game's board costs on its largest map: `node tests/bench/board.js`.
import { launchBrowser } from '../browser/harness.js';
import { openBoard } from './board-stage.js';

const BUDGET = { drawCalls: 30, milliseconds: 3 };
const FRAMES = 40;

/** Runs in the page. Gives the board's figures for each frame of a scene. */
async function watch([scene, count]) {
  const { board, maps } = window;
  const position = maps.random50;
  const [column, row] = position.units[0].at;
  const marks = { threats: Array.from({ length: 300 }, (_, at) => [10 + (at % 20), 20 + Math.floor(at / 20)]) };
  const barrage = [
    { event: 'unit_attacked', unit: 0, target: 9, weapon: 'barrage', damage: 0, splash: false },
    ...Array.from({ length: 6 }, (_, rocket) => {
      const height = position.heights[row - 1][column] - rocket;
      return { event: 'terrain_modified', at: [column, row - 1], height, flooded: false };
    }),
  ];
  // A quarter of the forest burns and a quarter has burnt, which is far more than a game sees.
  const forest = position.rows.flatMap((letters, row) =>
    [...letters].flatMap((letter, column) => (letter === 'f' ? [[column, row]] : [])),
  );
  const quarter = (index) => forest.filter((_, at) => at % 4 === index);
  const ablaze = { ...position, fires: quarter(0).map((at) => ({ at, lit_turn: 1 })), burnt: quarter(1) };
  const spread = [
    { event: 'turn_started', side: 'south', turn: 2 },
    ...quarter(2).map((at) => ({ event: 'hex_lit', at, by: null })),
  ];
  const step = {
    idle: () => board.mark(marks),
    turning: () => board.nudge(0.03, 1.03),
    barrage: () => board.playing || board.play(barrage, position),
    burning: () => {},
    spreading: () => board.playing || board.play(spread, ablaze),
  }[scene];
  board.show(scene === 'burning' || scene === 'spreading' ? ablaze : position);
  const frames = [];
  for (let last = board.renderStats.frames; frames.length < count; last = board.renderStats.frames) {
    step();
    board.configure({});
    while (board.renderStats.frames === last) await new Promise(requestAnimationFrame);
    frames.push({ ...board.renderStats });
  }
  return frames;
}

const browser = await launchBrowser();
try {
  const { page, errors } = await openBoard(browser, { viewport: { width: 640, height: 360 } }, { speed: 0.4 });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const scriptSeconds = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value;
  await page.evaluate(watch, ['idle', 5]);
  const rows = {};
  for (const scene of ['idle', 'turning', 'barrage', 'burning', 'spreading']) {
    const before = await scriptSeconds();
    const frames = await page.evaluate(watch, [scene, FRAMES]);
    // With no GPU the drawing competes for the processor, which stretches the clock's time but not the thread's.
    const cpu = Number(((1000 * ((await scriptSeconds()) - before)) / FRAMES).toFixed(2));
    const sorted = (name) => frames.map((frame) => frame[name]).sort((a, b) => a - b);
    const [median, p90] = [0.5, 0.9].map((share) => Number(sorted('milliseconds')[share * FRAMES].toFixed(2)));
    const [drawCalls, triangles] = ['drawCalls', 'triangles'].map((name) => sorted(name).at(-1));
    rows[scene] = {
      'mean CPU ms': cpu,
      'median ms': median,
      'p90 ms': p90,
      'most draw calls': drawCalls,
      'most triangles': triangles,
    };
    if (cpu > BUDGET.milliseconds || drawCalls > BUDGET.drawCalls || errors.length) process.exitCode = 1;
  }
  console.table(rows);
  console.log(
    `The budget is ${BUDGET.drawCalls} draw calls and ${BUDGET.milliseconds} ms of the main thread.`,
    ...errors,
  );
} finally {
  await browser.close();
}
