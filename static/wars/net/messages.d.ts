// The server's JSON: the generated types, and shorter names for some of their parts.
import type { Kind, Notice, UnitInfo } from './generated.js';

export type * from './generated.js';

export type Hello = Extract<Notice, { type: 'hello' }>;
export type Recalled = Extract<Notice, { type: 'recalled' }>;
export type UnitTable = Record<Kind, UnitInfo>;
