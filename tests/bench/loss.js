// What packet loss does to a player, with one socket and with two.
//
//   node tests/bench/loss.js [--real] [--drills N] [--congestion cubic] [CONDITION...]
//
// By default the network is simulated, on virtual time. With `--real` the real server and Linux's TCP run between two
// network namespaces, which needs root, iproute2, vde-switch and vde-wirefilter.
import { parseArgs } from 'node:util';
import { LinkMeter } from '../js/support/link-meter.js';
import { Network } from '../js/support/network.js';
import { measureRealLink } from './loss/real-link.js';

/** As a `Link` takes them. The round trip is 60 ms. */
const CONDITIONS = {
  clean: {},
  '0.5%': { loss: 0.005 },
  '2%': { loss: 0.02 },
  '5%': { loss: 0.05 },
  upload: { upLoss: 0.02 },
  bursts: { burstLoss: 0.02, burstMilliseconds: 50 },
};

async function measureSimulatedLink(link, { secondSockets, drills }) {
  let stop;
  const network = new Network({ after: (kill) => (stop = kill) }, 1, { link, secondSockets, room: { mode: 'range' } });
  const meter = new LinkMeter(network.open());
  for (let drill = 1; drill <= drills; drill++) await network.until(() => meter.drills === drill);
  stop();
  return [meter.totals];
}

function summarise(totals) {
  const sum = (name) => totals.reduce((total, each) => total + each[name], 0);
  const share = (name) => `${((100 * sum(name)) / sum('time')).toFixed(2)}%`;
  const perMinute = (name) => ((60_000 * sum(name)) / sum('time')).toFixed(1);
  return [
    `${(sum('time') / 60_000).toFixed(1)} min`,
    `no snapshot ${share('snapshotsStalled')} (whole gaps ${share('inLongGaps')})`,
    `no command ${share('commandsStalled')}`,
    `pulled back ${perMinute('pulls')}/min`,
    `targets jump ${perMinute('jumps')}/min`,
    `missed ${sum('shots') - sum('headshots')} of ${sum('shots')}`,
    `second socket ${share('withSecondSocket')}`,
  ].join(', ');
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { real: { type: 'boolean' }, drills: { type: 'string' }, congestion: { type: 'string', default: 'cubic' } },
});
const drills = Number(values.drills ?? (values.real ? 3 : 9));
const measure = values.real ? measureRealLink : measureSimulatedLink;
for (const name of positionals.length ? positionals : Object.keys(CONDITIONS)) {
  if (!(name in CONDITIONS)) throw new Error(`The conditions are ${Object.keys(CONDITIONS).join(', ')}.`);
  // Together, so that real links meet the same load on the machine.
  const lines = [false, true].map(async (secondSockets) => {
    const options = { secondSockets, drills, congestion: values.congestion };
    const totals = await measure({ oneWay: 30, ...CONDITIONS[name] }, options);
    return `${name}, second socket ${secondSockets ? 'allowed' : 'refused'}: ${summarise(totals)}`;
  });
  console.log((await Promise.all(lines)).join('\n'));
}
