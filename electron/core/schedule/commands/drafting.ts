// From what a request says to the values that are stored.

import { z } from 'zod';
import type { Act } from '../../../../shared/api/schedule-calls.ts';
import { DogearError } from '../../../../shared/errors.ts';
import { DAY, SECOND } from '../../../../shared/instants.ts';
import { LONGEST_WARNING_DAYS } from '../../../../shared/limits.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { formatDay } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, type Present } from '../../../../shared/schedule/day-rules.ts';
import type { ParseContext, ParsedRule } from '../../../../shared/schedule/parse-rule.ts';
import type { Actor, Reminder } from '../../../../shared/schedule/reminder.ts';
import { DEFAULT_TIME, invalidRule, isSingle, type Rule } from '../../../../shared/schedule/rule.ts';
import { type PartsChange, partsOf, withParts } from '../../../../shared/schedule/rule-parts.ts';
import { requireZone } from '../../../../shared/schedule/zones.ts';
import type { ScheduleContext } from '../context.ts';
import { shownRule } from '../model/edit.ts';
import type { Stored } from '../model/occurrence.ts';
import { loadShown } from '../store/loading.ts';
import type { Reader } from '../time-reader.ts';
import { withWaiting } from './wait-options.ts';

export type EditAct = Extract<Act, { type: 'edit' }>;
type Timing = Pick<EditAct, 'when' | 'before' | 'parts' | 'locale' | 'asSpoken'>;
type Options = Pick<EditAct, 'lateLimit' | 'nag' | 'warn' | 'activeHours' | 'dailyCap' | 'maxSteps' | 'offPhone'>;
/** `now` is the instant at which the words were read. */
export type DraftRule = ParsedRule & { now: number };

export const NO_TIME: Rule = { kind: 'someday' };

export function fixedZone(name: string | null | undefined): string | null {
  return typeof name === 'string' ? requireZone(name) : null;
}

export function parseContextFor(
  { zones }: ScheduleContext,
  zone: string | null,
  { locale, asSpoken }: Timing,
): ParseContext {
  const { now, usualTime } = zones.circumstances();
  const usualLocale = (): string => new Intl.DateTimeFormat().resolvedOptions().locale;
  return { now, zone: zones.forReading(zone), locale: locale ?? usualLocale(), usualTime, asSpoken };
}

/** Only those that the request gives, so that an edit leaves the others alone. */
export function optionsIn({ parseSeconds }: Reader, request: Options): Partial<Reminder> {
  const { lateLimit, nag, warn, activeHours, dailyCap, maxSteps, offPhone } = request;
  const seconds = (text: string | null | undefined): number | null | undefined =>
    typeof text === 'string' ? parseSeconds(text) : text;
  const [lateLimitSeconds, nagSeconds, warnSeconds] = [lateLimit, nag, warn].map(seconds);
  const isUnderAMinute = (length: number | null | undefined): boolean => typeof length === 'number' && length < 60;
  if (isUnderAMinute(lateLimitSeconds)) throw invalidRule(worded('reminders.latenessLimitMust'));
  if (isUnderAMinute(nagSeconds)) throw invalidRule(worded('reminders.nagMust'));
  if (isUnderAMinute(warnSeconds) || (warnSeconds ?? 0) * SECOND > LONGEST_WARNING_DAYS * DAY)
    throw invalidRule(worded('reminders.warnMust', { n: LONGEST_WARNING_DAYS }));
  const options = { lateLimitSeconds, nagSeconds, warnSeconds, activeHours, dailyCap, maxSteps, offPhone };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** A date as it is stored may lie in the past. Words must name a day that is still to come. */
export function deadlineIn(
  context: ScheduleContext,
  reader: Reader,
  request: Timing & Pick<EditAct, 'deadline'>,
): Partial<Reminder> {
  const { deadline } = request;
  if (deadline === undefined) return {};
  if (deadline === null || z.iso.date().safeParse(deadline).success) return { deadline };
  const reading = parseContextFor(context, null, request);
  const { rule } = reader.read('rule', deadline, reading).value;
  if (rule.kind !== 'once') throw invalidRule(worded('reminders.deadlineIsADay'));
  return { deadline: rule.day ?? formatDay(dayAt(Date.parse(rule.at), context.zones.device().name)) };
}

function hasParts(parts: PartsChange | undefined): parts is PartsChange {
  return Object.values(parts ?? {}).some((part) => part !== undefined);
}

export function changesRule({ when, parts }: Timing): boolean {
  return when !== undefined || hasParts(parts);
}

/** `base`, with the parts that the words name, and then with those that the controls give. */
export function draftRule(
  context: ScheduleContext,
  reader: Reader,
  timing: Timing,
  base: Rule = NO_TIME,
  usualZone: string | null = null,
): DraftRule {
  const { when, before, parts } = timing;
  const reading = parseContextFor(context, usualZone, timing);
  const presentIn = (zone: string | undefined, now: number): Present => {
    if (!zone) throw invalidRule(worded('times.devicesTimeZone'));
    return { now, zone, usualTime: reading.usualTime ?? DEFAULT_TIME };
  };
  let draft: DraftRule = { rule: base, notes: [], now: reading.now };
  if (when !== undefined) {
    const start = hasParts(before) ? withParts(base, before, presentIn(reading.zone, reading.now)) : base;
    const { value, now } = reader.read('rule', when, { ...reading, base: start });
    draft = { ...value, now };
  }
  if (!hasParts(parts)) return draft;
  const present = presentIn(draft.zone ?? reading.zone, draft.now);
  const rule = withParts(draft.rule, parts, present);
  const { date, time } = isSingle(rule) ? partsOf(rule, present) : { date: null, time: null };
  reader.requireTimeAhead(rule, present.zone, draft.now, [date, time].filter(Boolean).join(' '));
  return { ...draft, rule };
}

export function whomToAsk(
  { agent }: ScheduleContext,
  sessionId: string,
  wakesAgent: boolean | undefined,
): Pick<Reminder, 'action' | 'wakesAgent'> {
  const hasAgent = agent.hasAgent(sessionId);
  if (wakesAgent && !hasAgent) throw new DogearError('agent/failed', worded('agents.noneHere'));
  return { action: 'ask', ...((wakesAgent ?? hasAgent) && { wakesAgent: true }) };
}

/** The paragraphs at the end of `text`, if nothing else sets it apart from `was`. */
function addedTo(was: string, text: string): string | undefined {
  const start = was && `${was}\n\n`;
  return text.startsWith(start) ? text.slice(start.length) : undefined;
}

/** Two changes that started from the same text both stand if one of them only added to its end. */
function mergedText(stored: Reminder, text: string, was: string): string {
  if (stored.text === was || stored.text === text) return text;
  const ours = addedTo(was, text);
  const parts = ours === undefined ? [text, addedTo(was, stored.text)] : [stored.text, ours];
  if (parts.includes(undefined))
    throw new DogearError('schedule/stale', worded('reminders.changedElsewhereEdit', { title: stored.title }));
  return parts.filter(Boolean).join('\n\n');
}

/** The fields that an edit changes, and the rule that its form shows. */
export function draftEdit(
  context: ScheduleContext,
  reader: Reader,
  stored: Reminder,
  request: Omit<EditAct, 'type'>,
  by?: Actor,
): { fields: Partial<Reminder>; draft: DraftRule } {
  const { title, text, textWas = stored.text, ask, wakesAgent } = request;
  const zone = request.zone === undefined ? stored.zone : fixedZone(request.zone);
  const [shown] = loadShown(context.occurrences, [stored]) as [Stored];
  const draft = draftRule(context, reader, request, shownRule(shown, context.zones.circumstances()), zone);
  const isProposal = by === 'agent' && (ask !== undefined || wakesAgent === true);
  const action = (isProposal ? false : (ask ?? stored.action === 'ask')) ? 'ask' : 'notify';
  const fields: Partial<Reminder> = {
    title: title ?? stored.title,
    text: text === undefined ? stored.text : mergedText(stored, text, textWas),
    action,
    zone: draft.zone ?? zone,
    ...((isProposal || ask === false) && { proposed: ask === false ? undefined : 'wake' }),
    ...optionsIn(reader, request),
    ...deadlineIn(context, reader, request),
    ...(changesRule(request) && { rule: draft.rule }),
    ...withWaiting(reader, draft, request, stored.rule),
  };
  // The user has allowed the command as they set it, and not at another's pace.
  if (by && fields.rule) fields.allowed = undefined;
  // One that asks already keeps whom it asks, until the user switches it.
  if (by === undefined && (wakesAgent !== undefined || action !== stored.action)) {
    const asks = ask !== false && (action === 'ask' || wakesAgent);
    Object.assign(fields, { wakesAgent: false }, asks && whomToAsk(context, stored.sessionId, wakesAgent));
  }
  return { fields, draft };
}
