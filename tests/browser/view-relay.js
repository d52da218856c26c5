// Stands between a page and the server, and holds the page's view in whatever state a test wants to look at.
import { Baseline, BitWriter, decoder } from '../../static/shooter/net/wire.js';

/** The page's own encoder writes no lists. This one sends each list whole, every time. */
function snapshotEncoder(sections) {
  const baselines = sections.map(({ fields }) => new Baseline(fields));
  const lengths = {};
  return (view) => {
    const writer = new BitWriter();
    sections.forEach(({ name, shape, fields }, index) => {
      if (shape === 'one') return baselines[index].write(view[name], writer);
      // The list has changed; none of its old rows is kept; and each new row follows a 1.
      writer.bit(1);
      for (let row = 0; shape === 'list' && row < lengths[name]; row++) writer.bit(0);
      for (const row of view[name]) {
        writer.bit(1);
        new Baseline(fields).write(row, writer);
      }
      writer.bit(0);
      lengths[name] = view[name].length;
    });
    return writer.bytes;
  };
}

/**
 * Relays the sockets that `page` opens from now on. Each view is the first one again, with the clock running, as `edit`
 * changes it. Gives `{ upstream, downstream }`, the sockets to the server and to the page.
 */
export async function editViews(page, edit) {
  const relay = { upstream: null, downstream: null };
  let frozen;
  await page.routeWebSocket(/./, (socket) => {
    let decode, encode;
    relay.downstream = socket;
    relay.upstream = socket.connectToServer();
    relay.upstream.onMessage((message) => {
      if (typeof message === 'string') {
        const { type, snapshot } = JSON.parse(message);
        if (type === 'hello') [decode, encode] = [decoder(snapshot), snapshotEncoder(snapshot)];
        return socket.send(message);
      }
      const { link, round, ...rest } = decode(message);
      frozen ??= rest;
      // A quarter of the snapshots is enough to keep the page live.
      if (link.frame % 4) return;
      const view = structuredClone({ ...frozen, link, round });
      edit(view);
      socket.send(Buffer.from(encode(view)));
    });
  });
  return relay;
}
