// A model of TCP on a link with delay, jitter and loss. A lost packet holds up all behind it until it is sent again.
// It has no congestion window and loses no acknowledgements.

/** Linux waits this much longer than a round trip before it sends a packet again unasked, and twice as long each time. */
const MIN_TIMEOUT = 200;
/** It allows this share of a round trip for packets that have merely been reordered (RACK, RFC 8985). */
const REORDER_WINDOW = 1 / 4;

/** The way between a page and the server, which all of the page's sockets share. Its conditions may be changed. */
export class Link {
  /** The outages so far, and the next one. Each is `[start, end]`. */
  #outages = [];

  /**
   * A packet takes `oneWay` milliseconds, and up to `jitter` more. `loss` is the share of packets that are lost, each
   * by itself, and `upLoss` replaces it on the way to the server. For a share `burstLoss` of the time, in outages of
   * `burstMilliseconds` on average, every packet is lost in both directions.
   */
  constructor(random, conditions) {
    Object.assign(this, { random, jitter: 0, loss: 0, burstLoss: 0, burstMilliseconds: 50 }, conditions);
  }

  delay() {
    return this.oneWay + this.random() * this.jitter;
  }

  loses(direction, now) {
    const loss = direction === 'up' ? (this.upLoss ?? this.loss) : this.loss;
    return (loss > 0 && this.random() < loss) || (this.burstLoss > 0 && this.#isOut(now));
  }

  #isOut(now) {
    const exponential = (mean) => -mean * Math.log(1 - this.random());
    for (let last; (last = this.#outages.at(-1)?.[1] ?? 0) <= now;) {
      const start = last + exponential(this.burstMilliseconds * (1 / this.burstLoss - 1));
      this.#outages.push([start, start + exponential(this.burstMilliseconds)]);
    }
    return now < this.#outages.findLast(([start]) => start <= now)?.[1];
  }
}

/** One direction of one socket. */
export class Pipe {
  /** Nothing more gets through, as when a router has forgotten the connection. */
  isCut = false;
  #link;
  #direction;
  /** Those not yet taken, in order. `arrivesAt` is Infinity while one is lost, and `resendAt` is while it is not. */
  #packets = [];
  #lastArrival = 0;

  constructor(link, direction) {
    this.#link = link;
    this.#direction = direction;
  }

  /** Messages of one moment share a packet. */
  put(message, now) {
    if (this.isCut) return;
    this.#resendUntil(now);
    const last = this.#packets.at(-1);
    if (last?.putAt === now) return void last.messages.push(message);
    const packet = { messages: [message], putAt: now, attempts: 0 };
    this.#packets.push(packet);
    this.#transmit(packet, now);
  }

  /** When the next message can be read, if that is by `now`. Otherwise Infinity. */
  nextArrival(now) {
    this.#resendUntil(now);
    const at = Math.max(this.#packets[0]?.arrivesAt ?? Infinity, this.#lastArrival);
    return at <= now ? at : Infinity;
  }

  /** The messages of the next packet. */
  take() {
    const { messages, arrivesAt } = this.#packets.shift();
    this.#lastArrival = Math.max(this.#lastArrival, arrivesAt);
    return messages;
  }

  #transmit(packet, now) {
    const roundTrip = 2 * this.#link.oneWay + this.#link.jitter;
    packet.sentAt = now;
    if (this.#link.loses(this.#direction, now)) {
      packet.arrivesAt = Infinity;
      packet.resendAt = now + (roundTrip + MIN_TIMEOUT) * 2 ** packet.attempts++;
      return;
    }
    [packet.arrivesAt, packet.resendAt] = [now + this.#link.delay(), Infinity];
    // Its acknowledgement tells the sender which earlier packets were lost.
    const acknowledgedAt = packet.arrivesAt + this.#link.oneWay;
    for (const lost of this.#packets.filter(({ arrivesAt }) => arrivesAt === Infinity)) {
      const overdueAt = lost.sentAt + roundTrip * (1 + REORDER_WINDOW);
      lost.resendAt = Math.min(lost.resendAt, Math.max(acknowledgedAt, overdueAt));
    }
  }

  #resendUntil(now) {
    for (;;) {
      const dueAt = Math.min(...this.#packets.map(({ resendAt }) => resendAt));
      if (dueAt > now) return;
      const packet = this.#packets.find(({ resendAt }) => resendAt === dueAt);
      this.#transmit(packet, dueAt);
    }
  }
}
