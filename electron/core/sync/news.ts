// Turns the fields that have changed in a to-do into what was done to its reminder.

import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import type { Repeat, Seen, SyncNews } from '../schedule/index.ts';
import type { Reading } from './read-todo.ts';
import { type Field, type Fields, kindOf, only, type Todo } from './todo.ts';

/** Whether `to` lies one step of the rule after `from`. Months differ in length. */
function isOneStep({ rule, zone }: Repeat, from: string, to: string): boolean {
  const step = Date.parse(to) - Date.parse(from);
  const times = occurrencesOf(rule, zone ?? 'UTC');
  const first = times.after(Date.parse(to) - 1) ?? Number.NaN;
  return Math.abs(Number(times.after(first)) - first - step) <= step / 8;
}

/** What moving another app's repeat on means. Most apps do that for a tick, and say nothing more. */
function advanceNews(seen: Seen, was: Todo, now: Todo, reading: Reading, at: number): SyncNews[] {
  const from = was.key as string;
  const to = now.key ?? now.time;
  const state = (key: string, to: Fields['state']): SyncNews => ({ kind: 'state', key, state: to, at });
  const named = now.ticked.filter((key) => !was.ticked.includes(key));
  if (now.state !== 'open')
    return [...[...new Set([...named, from])].map((key) => state(key, now.state)), { kind: 'last', key: from }];
  const news = named.map((key) => state(key, 'done'));
  if (now.rule === null) return [...news, { kind: 'one-off', time: now.time }];
  if (to === null || !reading.repeat) return news;
  const isInSeries = now.rule === was.rule && seen.slotOf(to) !== undefined;
  // The other app counts from a time that was put off here. The series keeps its own times all the same.
  if (!isInSeries && now.rule === was.rule && was.time !== from && isOneStep(reading.repeat, was.time ?? from, to))
    return [...news, state(from, 'done')];
  const isTick = to > from && isInSeries;
  if (isTick && named.length === 0) news.push(state(from, reading.isMarked ? 'skipped' : 'done'));
  if (!isInSeries) news.push({ kind: 'repeat', repeat: reading.repeat, isMoved: to !== from });
  else if (to < from) news.push(state(to, 'open'));
  if (to !== from || !isInSeries) news.push({ kind: 'current', key: to, after: undefined });
  if (now.time !== (to === from ? was.time : to)) news.push({ kind: 'time', key: to, time: now.time });
  return news;
}

export function newsOf(seen: Seen, was: Todo, now: Todo, changed: Field[], reading: Reading, at: number): SyncNews[] {
  const has = (field: Field): boolean => changed.includes(field);
  const { key, time, state } = now;
  const words = only(now, (['title', 'text', 'deadline'] as const).filter(has));
  const isRepeat = repeats(seen.reminder.rule);
  const news: (SyncNews | false | undefined)[] = [has('paused') && !now.paused && { kind: 'paused', paused: false }];
  if (kindOf(was) === 'advancing' && isRepeat && kindOf(now) !== 'series')
    news.push(...advanceNews(seen, was, now, reading, at));
  else {
    const retimed: SyncNews | false | undefined =
      has('rule') &&
      (now.rule === null ? { kind: 'one-off', time } : reading.repeat && { kind: 'repeat', repeat: reading.repeat });
    const settled: SyncNews | false = has('state') && { kind: 'state', key, state, at };
    // A Done belongs to the rule that has its occurrence.
    news.push(...(isRepeat && (key === null || seen.slotOf(key)) ? [settled, retimed] : [retimed, settled]));
    if (kindOf(now) === 'advancing' && retimed) news.push({ kind: 'current', key: key as string, after: undefined });
    const isReinstated = has('state') && was.state === 'skipped' && key === null;
    if (state === 'open' && isReinstated) news.push({ kind: 'one-off', time });
    else if (
      state === 'open' &&
      (has('time') || (has('state') && key === null)) &&
      !(retimed && (now.rule === null || time === key))
    )
      news.push({ kind: 'time', key, time });
  }
  news.push(Object.keys(words).length > 0 && { kind: 'words', fields: words });
  news.push(has('paused') && now.paused && { kind: 'paused', paused: true });
  return news.filter((one) => typeof one === 'object');
}
