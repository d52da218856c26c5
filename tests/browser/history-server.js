// A server whose history holds matches that bots have really played.
import { execFileSync } from 'node:child_process';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { built, startServer } from './harness.js';

/** Each match is the arguments of `support/past_match.rs` after its folder. Gives `{ url, ids, stop }`. */
export async function serveHistory(...matches) {
  const data = await mkdtemp(join(tmpdir(), 'val-'));
  const play = (match) => execFileSync(built('examples/past-match'), [data, ...match], { encoding: 'utf8' }).trim();
  const ids = matches.map(play);
  const server = await startServer({ FORGE_APP_DATA: data });
  return { url: server.url, ids, stop: server.stop };
}
