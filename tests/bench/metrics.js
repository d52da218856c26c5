// Reads a server's /metrics for the benchmarks.

/** Each series by its name and labels. */
export async function readMetrics(url) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n').filter((line) => /^\w/.test(line));
  return new Map(lines.map((line) => line.split(' ')).map(([series, value]) => [series, Number(value)]));
}

/** The lowest of the histogram's bounds, in milliseconds, that `share` of the ticks between two readings began within. */
export function latenessWithin(share, before, after) {
  const added = (series) => after.get(series) - before.get(series);
  const enough = share * added('val_tick_lateness_seconds_count');
  const bucket = [...after.keys()].find(
    (series) => series.startsWith('val_tick_lateness_seconds_bucket') && added(series) >= enough,
  );
  return 1000 * Number(/le="(.*)"/.exec(bucket)[1].replace('+Inf', 'Infinity'));
}
