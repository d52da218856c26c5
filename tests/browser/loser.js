// An opponent for tests that need a whole match.
import { once } from 'node:events';
import WebSocket from 'ws';

/**
 * A program that loses each round as it begins, which keeps the match short. With no bots, someone who comes back from
 * the bench in mid-round is dead until the next. It has an address of its own, or it could not come back until then.
 */
export async function joinAsLoser(t, link, { readyFromRound = 1 } = {}) {
  const headers = { 'X-Forwarded-For': '192.0.2.7' };
  const socket = new WebSocket(`${link.replace('http', 'ws')}/ws?format=json`, { headers });
  t.after(() => socket.terminate());
  const send = (request) => socket.send(JSON.stringify(request));
  let lastPhase;
  socket.on('message', (text) => {
    const { type, round } = JSON.parse(text);
    if (type !== 'view' || round.phase === lastPhase) return;
    lastPhase = round.phase;
    if (round.phase === 'live') [{ type: 'bench' }, { type: 'team', team: 1 }].forEach(send);
    else if (round.phase === 'lobby' || (round.phase === 'buy' && round.number >= readyFromRound))
      send({ type: 'ready' });
  });
  await once(socket, 'message');
  send({ type: 'name', name: 'Rival' });
}
