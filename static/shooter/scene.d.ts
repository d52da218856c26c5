// What passes between the page's parts each frame: input/ → net/ → draw/, hud/ and audio/.
// Here lengths are world units (a tile is 40, a metre 20), angles are radians clockwise from east, and times are
// milliseconds on the `performance.now()` clock. Records from the wire, such as `view`, keep the wire's units.
import type { SocketState } from '../shared/socket.js';
import type {
  Chat,
  Effect,
  GameMap,
  Key,
  RosterEntry,
  Refused,
  RoomInfo,
  Rules,
  SpectateReason,
  Weapon,
} from './net/messages.js';
import type { Body, SpectatorFrame, Callout, Hit, Me, Snapshot, Sound, Entity } from './net/records.js';

/** What the player is asking for. input/ writes it; net/ reads it, and clears each press once it is sent. */
export interface Intent {
  /** The look. net/ overwrites it only when the server's angle is news. */
  yaw: number;
  /** Each from -1 to 1. */
  forward: number;
  right: number;
  walk: boolean;
  fire: boolean;
  zoom: boolean;
  interact: boolean;
  aim: Key | null;
  /** How far to throw or place what is aimed; null for as far as it goes. */
  reach: number | null;
  presses: {
    /** The trigger went down, with this look. */
    click: { yaw: number } | null;
    reload: boolean;
    drop: boolean;
    pickUp: boolean;
    equip: Me['slot'] | null;
    cast: Key | null;
  };
}

export interface Eye {
  x: number;
  y: number;
  yaw: number;
  /** Units a second. */
  speed: number;
  /** The magnification wanted now: 1 when not zoomed. */
  zoom: number;
  /** In a replay, where each team keeps its colour: this body wears the enemy's. */
  foe?: boolean;
}

export interface SceneBody extends Omit<Body, 'x' | 'y' | 'yaw'> {
  x: number;
  y: number;
  yaw: number;
  friendly: boolean;
  /** Units a second, and the way that it is going. */
  speed: number;
  heading: number;
  /** Units walked so far, for the stride. */
  walked: number;
  /** Since `action` began; Infinity if it had begun before the body came into sight. */
  actionAge: number;
  /** Since its last shot; Infinity if none was seen. */
  shotAge: number;
  /** Presence: 0.7 to 1 opaque, and growing to a scale of 1, over its first 100 ms in sight. */
  opacity: number;
  scale: number;
}

/** Where an enemy was last seen. */
export interface Outline {
  x: number;
  y: number;
  yaw: number;
  seat: number;
  agent: Body['agent'];
  /** Falls from 1 to 0 over a second. */
  opacity: number;
}

/** `age` and `life` are milliseconds, and `life` is Infinity for what stays. */
export type SceneEntity = Entity & { effect: Effect | null };

export interface SceneTracer {
  fromX: number;
  fromY: number;
  x: number;
  y: number;
  rise: number;
  flesh: boolean;
  seat: number | null;
}

/** As much of a frame as the first-person view is drawn from. Events are those that are new in this frame. */
export interface WorldScene {
  now: number;
  /** Since the last frame, at most 100. */
  elapsed: number;
  /** The same object for as long as the map stays the same. */
  map: GameMap;
  rules: Rules;
  view: Pick<Snapshot, 'me' | 'spike' | 'round'>;
  eye: Eye;
  bodies: SceneBody[];
  outlines: Outline[];
  things: SceneEntity[];
  /** The eye's own weapon went off in this frame: on the click when driving, by the server's word when not. */
  fired: Weapon | null;
  tracers: SceneTracer[];
}

/** One frame of a seat's world. */
export interface Scene extends WorldScene {
  /** The visitor's own seat. `view.me.seat` differs while following or driving a team mate. */
  seat: number;
  /** The newest snapshot. */
  view: Snapshot;
  /** Without the eye's own shots, which `fired` stands for. */
  sounds: Sound[];
  hits: Hit[];
  callouts: Callout[];
}

export interface NetFigures {
  snapshotsPerSecond: number;
  ping: number;
  interpolationDelay: number;
  /** In the last minute: own body corrected outright, another body restarted, view re-pointed. */
  jumps: { corrected: number; restarted: number; repointed: number };
}

/** One frame of the whole page. */
export interface Frame {
  now: number;
  /** `replaced`: another tab has the seat, and only `Session.reconnect` takes it back. */
  connection: SocketState;
  roster: RosterEntry[];
  rules: Rules | null;
  /** Null in the public match. */
  room: RoomInfo | null;
  /** The id of the last match to be decided while this page was open, or before that in this room. */
  lastMatch: string | null;
  /** With a seat. It stays, frozen, while reconnecting. */
  scene: Scene | null;
  /** Without one. */
  spectating: { reason: SpectateReason; bulletin: SpectatorFrame } | null;
  /** New in this frame. */
  refusals: Refused[];
  chat: Chat[];
  /** The words of the latest alert. */
  alert: string | null;
  net: NetFigures;
}

/** The settings that drawing depends on. */
export interface DrawOptions {
  /** Horizontal, in degrees, at 16:9 and before zoom. */
  fieldOfView: number;
  /** A CSS hex colour, such as `#ff4655`. */
  enemyColour: string;
  reducedMotion: boolean;
  /** A flash blinds with black, not white. */
  darkFlash: boolean;
}
