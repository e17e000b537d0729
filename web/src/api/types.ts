// The parts of the API's records that the pages read. /openapi.json has them whole.

import type { LineString, MultiPolygon, Point, Polygon } from "geojson";

export type Attrs = Record<string, unknown>;

export interface Page<T> {
  items: T[];
  cursor?: string | null;
  total?: number;
}

export interface Shape {
  geometry: Point | LineString | Polygon | MultiPolygon;
  radius_m?: number | undefined;
}

export interface Place extends Partial<Shape> {
  id: string;
  name?: string;
  kind?: string;
  parent?: string;
  level?: number;
  owner?: string;
}

export interface Item {
  id: string;
  topics: string[];
  title?: string;
  text?: string;
  attrs: Attrs;
  attachments?: string[];
  places?: string[];
  source?: { id: string };
  created_at: string;
  because?: string[];
  withdrawn?: undefined;
}

export type ListedItem = Item | { id?: string; withdrawn: true };

export interface Publication extends Item {
  area?: Shape;
  audience?: { users?: string[]; groups?: string[] };
  expires_at?: string;
  track: boolean;
}

export interface Comment {
  id: string;
  user?: string;
  text: string;
  at: string;
}

export interface Report {
  notified: number;
  read: number;
  channels?: Record<string, { sent: number; failed: number; skipped: number; waiting: number }>;
}

export interface ValueCount {
  value: string;
  count: number;
  entity?: Attrs;
}

export interface User {
  id: string;
  name?: string;
  role?: "member" | "staff" | "service";
  groups?: string[];
  attrs?: Attrs;
  guest?: boolean;
}

export interface Group {
  id: string;
  name?: string;
  maker?: string;
  members: { id: string; name?: string }[];
}

export interface Share {
  id: string;
  public?: boolean;
  groups?: string[];
  users?: string[];
  only_in?: string[];
  expires_at?: string;
}

export interface Location {
  places: string[];
  lat?: number;
  lon?: number;
  level?: number;
}

export interface Subscription {
  id: string;
  type?: "content" | "presence" | "occupancy" | "proximity" | "related";
  topic?: string | string[];
  filter?: string;
  select?: { as: "items" | "count" | "values"; of?: string; top?: number };
  repeat?: "once" | { after_s: number };
  who?: { users?: string[]; group?: string };
  on?: string[];
  at_least?: number;
}

export interface Channel {
  id: string;
  type: string;
  health: "ok" | "failing" | "unverified" | "ended";
  sent: number;
  failed: number;
  last_error?: string;
}

type News =
  | { type: "content"; place?: string; items?: ListedItem[]; total?: number; count?: number; values?: ValueCount[] }
  | { type: "presence"; event: "enter" | "exit" | "dwell" | "cross"; user: string; place: string; cause?: string }
  | { type: "occupancy"; event: "reached" | "dropped"; place: string; count: number }
  | { type: "proximity"; event: "near" | "far"; user: string }
  | { type: "update"; event: "changed" | "cancelled"; publication: string; items?: ListedItem[] }
  | { type: "comment"; publication: string; user?: string; text?: string }
  | { type: "related"; items: ListedItem[] };

export type Notice = { seq: number; at: string; subscription?: string } & News;

export interface InboxPage {
  notifications: Notice[];
  next: number;
  last_seq: number;
  read_seq: number;
  gap?: boolean;
}
