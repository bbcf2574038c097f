// What Dogear adds to an entry, so that its own export reads back as the same kind of reminder.

import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { followsWallClock } from '../../../shared/schedule/rule.ts';
import { knownZone } from '../../../shared/schedule/zones.ts';
import type { Draft } from '../schedule/index.ts';
import { type Component, escaped, textOf } from './components.ts';

/** On an alarm that only says to other programs what the entry's own properties say to Dogear. */
export const FOR_OTHERS = 'X-DOGEAR-FOR-OTHERS';

const AFTER_DONE = /^(\d{1,5})\/(\d{1,7})\/(\d{1,11})(?:\/(\d{1,5}))?$/;
const LONGEST_SECONDS = 366 * 86_400;

export function ownLines({
  status,
  action,
  lateLimitSeconds,
  nagSeconds,
  warnSeconds,
  offPhone,
  rule,
  zone,
  deadline,
  flagged,
  toCheck,
}: Reminder): string[] {
  const wait = rule.kind === 'after-done' && [rule.months, rule.days, rule.seconds, rule.time ?? []].flat().join('/');
  const values = {
    STATUS: status === 'paused' && 'PAUSED',
    ACTION: action === 'ask' && 'ASK',
    'LATE-LIMIT': lateLimitSeconds,
    NAG: nagSeconds,
    WARN: warnSeconds,
    'AFTER-DONE': wait,
    PHONE: offPhone && 'OFF',
    DEADLINE: deadline,
    CHECK: toCheck && escaped(toCheck.replace(/\p{Cc}/gu, ' ')),
    ZONE: !followsWallClock(rule) && rule.kind !== 'someday' && (zone ?? 'DEVICE'),
  };
  const own = Object.entries(values).flatMap(([name, value]) => (value ? `X-DOGEAR-${name}:${value}` : []));
  return flagged ? ['PRIORITY:1', ...own] : own;
}

/** Its list, its flag and its deadline. An event's priority is no flag, unless Dogear wrote it. */
export function filingOf(entry: Component): Pick<Draft, 'list' | 'flagged'> & { deadline: string | undefined } {
  const name = textOf(entry, 'X-DOGEAR-LIST');
  const deadline = textOf(entry, 'X-DOGEAR-DEADLINE');
  const isDate = /^\d{4}-\d\d-\d\d$/.test(deadline) && new Date(deadline).toJSON()?.startsWith(deadline);
  return {
    list: name ? { name, key: textOf(entry, 'X-DOGEAR-LIST-ID') } : undefined,
    flagged: textOf(entry, 'PRIORITY') === '1' && (entry.type === 'VTODO' || name !== ''),
    deadline: isDate ? deadline : undefined,
  };
}

type Own = Pick<Reminder, 'action' | 'lateLimitSeconds' | 'nagSeconds' | 'warnSeconds' | 'offPhone' | 'rule' | 'zone'>;

/** `rule` and `zone` are what the entry's standard properties give. */
export function readOwn(
  entry: Component,
  { rule, zone }: Pick<Own, 'rule' | 'zone'>,
): Own & { status: 'active' | 'paused' } {
  const own = (name: string): string => textOf(entry, `X-DOGEAR-${name.toUpperCase()}`);
  const [lateLimit = 0, nag = 0, warn = 0] = ['late-limit', 'nag', 'warn'].map((name) => Number(own(name)));
  const isLength = (seconds: number): boolean =>
    Number.isInteger(seconds) && seconds >= 60 && seconds <= LONGEST_SECONDS;
  const [, months = 0, days = 0, seconds = 0, time] = AFTER_DONE.exec(own('after-done'))?.map(Number) ?? [];
  const waits = rule.kind === 'once' && (months + days > 0 || seconds >= 60);
  const hour = time !== undefined && time < 86_400 && { time };
  // Instants are written in UTC, which says nothing of the zone in which they are shown and edited.
  const ownZone = zone === 'UTC' && !followsWallClock(rule) ? own('zone') : '';
  return {
    zone: ownZone === 'DEVICE' ? null : (knownZone(ownZone) ?? zone),
    status: own('status') === 'PAUSED' ? 'paused' : 'active',
    action: own('action') === 'ASK' ? 'ask' : 'notify',
    lateLimitSeconds: Number.isSafeInteger(lateLimit) && lateLimit >= 60 ? lateLimit : null,
    ...(isLength(nag) && { nagSeconds: nag }),
    ...(isLength(warn) && { warnSeconds: warn }),
    ...(own('phone') === 'OFF' && { offPhone: true }),
    rule: waits ? { kind: 'after-done', months, days, seconds, ...hour, at: rule.at } : rule,
  };
}
