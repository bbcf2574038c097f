// Fits a file's records in among those that are kept. Whatever the file has lost stays, in its place by time.

import { hash } from 'node:crypto';
import { MINUTE } from '../../../shared/instants.ts';
import { isObject, type JsonObject } from '../../../shared/json.ts';
import type { Format } from '../transcripts/format.ts';
import type { Written } from '../transcripts/line-records.ts';

export interface Summary {
  hash: string;
  key: string | undefined;
  /** For one with no key: what a rewrite leaves the same. */
  shape: string;
  /** 0 if it has none. */
  time: number;
}

/** An agent dates a record when it makes it, and may write it a little after a later one. */
const OUT_OF_ORDER_BY = MINUTE;

export function hashOf(bytes: Buffer | string): string {
  return hash('sha1', bytes, 'base64').slice(0, 16);
}

function shapeOf(record: JsonObject, time: number | undefined): string {
  const type = typeof record.type === 'string' ? record.type : '';
  if (time !== undefined) return `${type} ${time}`;
  return `${type} ${Object.entries(record).map(([key, value]) => (isObject(value) ? [key, Object.keys(value)] : key))}`;
}

export function summarize(lines: Iterable<Written>, { keyOf, timeOf }: Format): Summary[] {
  return Array.from(lines, ({ bytes, record }) => {
    const time = record && timeOf(record);
    return {
      hash: hashOf(bytes),
      key: record && keyOf(record),
      shape: record ? shapeOf(record, time) : '',
      time: time ?? 0,
    };
  });
}

interface Rules {
  /** Gives the hash of what has replaced an earlier version. */
  current(hash: string): string;
  sharesKeys: boolean | undefined;
}

/** For each incoming record, the kept one that it is a version of. */
function linksOf(kept: Summary[], incoming: Summary[], { current, sharesKeys }: Rules): (number | undefined)[] {
  const links: (number | undefined)[] = incoming.map(() => undefined);
  const free = new Set(kept.keys());
  const linkBy = (ofKept: (one: Summary) => string | undefined, ofIncoming = ofKept): void => {
    const queues = Map.groupBy([...free].reverse(), (index) => ofKept(kept[index] as Summary));
    queues.delete(undefined);
    for (const [index, one] of incoming.entries()) {
      links[index] ??= queues.get(ofIncoming(one))?.pop();
      free.delete(links[index] as number);
    }
  };
  linkBy((one) => one.hash);
  linkBy(
    (one) => one.hash,
    (one) => current(one.hash),
  );
  const goesOnElsewhere =
    incoming[0]?.time === kept.at(-1)?.time && incoming[0]?.key !== kept[0]?.key && free.size === kept.length;
  if (!(sharesKeys && goesOnElsewhere)) linkBy((one) => one.key);
  // One with no key is known by its place, unless this is a new file altogether.
  const isSameFile = links.some((link) => link !== undefined);
  for (const [index, { shape }] of isSameFile ? incoming.entries() : []) {
    const next = index === 0 ? 0 : (links[index - 1] ?? Number.NaN) + 1;
    if (links[index] === undefined && kept[next]?.shape === shape && !kept[next].key && free.delete(next))
      links[index] = next;
  }
  return links;
}

export interface Merged {
  order: ({ kept: number } | { incoming: number })[];
  /** The records that differ from their kept version, and have not been seen so before. */
  versions: { kept: number; incoming: number }[];
  /** Nothing that is kept comes after the file's last record. */
  endsWithFile: boolean;
}

export function merge(kept: Summary[], incoming: Summary[], rules: Rules): Merged {
  const links = linksOf(kept, incoming, rules);
  const { order, versions }: Pick<Merged, 'order' | 'versions'> = { order: [], versions: [] };
  const [first = 0, last = 0] = [kept.find(({ time }) => time)?.time, kept.findLast(({ time }) => time)?.time];
  let next = 0;
  let fresh = [] as number[];
  let hasMet = false;
  const fillUpTo = (end: number): void => {
    // What one file has in a row stays together, and goes where its latest record belongs.
    const latest = fresh.reduce((most, index) => Math.max(most, (incoming[index] as Summary).time), 0) || Infinity;
    const isLast = !hasMet && end === kept.length && latest > first && latest + OUT_OF_ORDER_BY >= last;
    while (next < end && (isLast || (kept[next] as Summary).time <= latest)) order.push({ kept: next++ });
    for (const index of fresh) order.push({ incoming: index });
    while (next < end) order.push({ kept: next++ });
    fresh = [];
  };
  for (const [index, { hash: given, key }] of incoming.entries()) {
    const link = links[index];
    if (link === undefined) {
      fresh.push(index);
      continue;
    }
    const known = (kept[link] as Summary).hash;
    if (known !== given && known !== rules.current(given)) versions.push({ kept: link, incoming: index });
    // Lines with no key repeat, so one that is found far away says nothing of where the file has got to.
    if (key === undefined ? link === next && fresh.length === 0 : link >= next) {
      hasMet ||= key !== undefined;
      fillUpTo(link);
      order.push({ kept: next++ });
    }
  }
  fillUpTo(kept.length);
  const end = order.at(-1);
  const index = incoming.length - 1;
  return {
    order,
    versions,
    endsWithFile: !end || ('kept' in end ? end.kept === links[index] : end.incoming === index),
  };
}
