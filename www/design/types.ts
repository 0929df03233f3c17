/** The parts of bank.json that the views treat specially. Forms take the rest from the schema. */
export interface Design {
  events?: EventEntry[];
  buses?: Bus[];
  bindings?: Binding[];
  snapshots?: Snapshot[];
  duckers?: Ducker[];
  scores?: Score[];
  parameters?: Record<string, number>;
  settings?: Record<string, Options>;
}

export type Options = Record<string, unknown>;

export interface EventEntry extends Options {
  id: string;
  rootClip?: StoredClip;
  release?: StoredClip;
  bindings?: Binding[];
}

/** A string is short for `{ sound }`. */
export type StoredClip = string | Clip;

/** It has either a `sound`, which is the id of a sound or an event, or a `type`. */
export interface Clip extends Options {
  sound?: string;
  type?: string;
  children?: StoredClip[];
  child?: StoredClip;
  bindings?: Binding[];
}

export interface Curve {
  keys: Key[];
}

export interface Key {
  time: number;
  value: number;
}

export interface Binding {
  parameter: string;
  curve: Curve;
  target?: string;
  busId?: string;
  targetBusId?: string;
  effectId?: string;
}

export interface Bus {
  id: string;
  parentId?: string | null;
  gainDb?: number;
  effects?: Effect[];
  sends?: { targetBusId: string; levelDb?: number }[];
}

export interface Effect extends Options {
  type: string;
  id?: string;
}

export interface Snapshot {
  id: string;
  gains: Record<string, number>;
}

export interface Ducker {
  triggerBusId: string;
  targetBusId: string;
}

export interface Score {
  id: string;
  bpm: number;
  beatsPerBar?: number;
  sections: Record<string, Section>;
  transitions?: Rule[];
  bindings?: Binding[];
}

export interface Section {
  clip: StoredClip;
  bars: number;
  bpm?: number;
  beatsPerBar?: number;
  pickup?: number;
  next?: string | null;
}

export interface Rule {
  from?: string;
  to?: string;
  via?: string;
}
