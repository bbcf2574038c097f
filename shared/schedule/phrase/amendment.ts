// Words that give a repeat only a new end, first day or list of hours, such as "until March" or "9am and 9pm".

import { formatDay } from '../calendar/wall-time.ts';
import { keepingItsDays } from '../day-rules.ts';
import { isSingle, type RepeatingRule } from '../rule.ts';
import { withParts } from '../rule-parts.ts';
import { readStart, splitClauses, withEnd } from './clauses.ts';
import { DAY_SECONDS, takeClocks } from './clock.ts';
import { HOURS } from './interval.ts';
import { Phrase, type Reading } from './phrase.ts';
import { NO_END } from './repeating.ts';

/** Undefined if the words say anything else, or there is no repeat to change. */
export function readAmendment(text: string, reading: Reading): RepeatingRule | undefined {
  const base = reading.kept?.rule;
  if (!base || isSingle(base) || base.kind === 'dates' || HOURS.test(text)) return undefined;
  const clauses = splitClauses(` ${text.replace(NO_END, '')}`);
  const { core, start, until, lasting, count, except } = clauses;
  const hasNewEnd = NO_END.test(text) || (until ?? lasting ?? count) !== undefined;
  const phrase = new Phrase(core);
  const notes: Reading['notes'] = [];
  const times = base.kind === 'calendar' ? takeClocks(phrase, { ...reading, notes }) : [];
  if (phrase.rest || except || times.some((time) => time >= DAY_SECONDS)) return undefined;
  if (!hasNewEnd && start === undefined && times.length < 2) return undefined;
  const first = readStart(clauses, reading);
  if (first && (first.day === undefined || first.time !== undefined)) return undefined;

  reading.notes.push(...notes);
  const present = { ...reading, zone: reading.zone() };
  let rule: RepeatingRule = base;
  if (rule.kind === 'calendar' && times.length > 0) {
    const { allDay: _, count: __, ...timed } = keepingItsDays(rule, present.zone);
    rule = { ...timed, times };
  }
  if (hasNewEnd) rule = withParts(rule, { until: null }, present) as RepeatingRule;
  // "Starting" keeps the days of a calendar rule, where picking a day in the form would move them.
  if (first?.day !== undefined) {
    const date = formatDay(first.day);
    const { count: _, ...uncounted } = rule;
    rule =
      uncounted.kind === 'calendar'
        ? { ...uncounted, start: date }
        : (withParts(uncounted, { date }, present) as RepeatingRule);
  }
  return withEnd(rule, clauses, reading);
}
