// From what a request says to the values that are stored.
import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { DAY, SECOND } from '../../../../shared/instants.ts';
import { LONGEST_WARNING_DAYS } from '../../../../shared/limits.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { invalidRule, isSingle, type Rule } from '../../../../shared/schedule/rule.ts';
import { partsOf, withParts } from '../../../../shared/schedule/rule-parts.ts';
import { requireZone } from '../../../../shared/schedule/zones.ts';
import type { ScheduleContext } from '../context.ts';
import { snoozesOf } from '../firing/put-off.ts';
import { parseContextFor, type Reader, type ReadTime } from './reading-times.ts';

type Request = Pick<ArgsOf<'reminder.update'>, 'when' | 'parts' | 'locale' | 'asSpoken'>;
type Options = Pick<
  ArgsOf<'reminder.update'>,
  'lateLimit' | 'nag' | 'warn' | 'activeHours' | 'dailyCap' | 'maxSteps' | 'offPhone'
>;

export function fixedZone(name: string | null | undefined): string | null {
  return typeof name === 'string' ? requireZone(name) : null;
}

/** Only those that the request gives, so that an edit leaves the others alone. */
export function optionsIn({ parseSeconds }: Reader, request: Options): Partial<ValidReminder> {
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

/** The rule that the form's controls start from. One with a single time that is snoozed is, to its owner, at the snooze's time. */
export function shownRule(context: ScheduleContext, stored: ValidReminder): Rule {
  const { rule } = stored;
  const snooze = stored.nextAt === null ? snoozesOf(context, stored).find(({ nextAt }) => nextAt) : undefined;
  if (!snooze?.nextAt) return rule;
  return rule.kind === 'once' ? snooze.rule : rule.kind === 'after-done' ? { ...rule, at: snooze.nextAt } : rule;
}

export function changesRule({ when, parts = {} }: Request): boolean {
  return when !== undefined || Object.values(parts).some((part) => part !== undefined);
}

/** The words, or else `base`, with the changed parts. */
export function draftRule(
  context: ScheduleContext,
  { requireTimeAhead, readTime }: Reader & { readTime: ReadTime },
  request: Request,
  base: Rule,
  usualZone: string | null,
): ReturnType<ReadTime> {
  const reading = parseContextFor(context, usualZone, request);
  const read: ReturnType<ReadTime> =
    request.when === undefined ? { rule: base, notes: [], now: reading.now } : readTime();
  if (!changesRule({ parts: request.parts })) return read;
  const { now } = read;
  if (!read.zone && !reading.zone) throw invalidRule(worded('times.devicesTimeZone'));
  const present = { ...context.zones.present({ zone: read.zone ?? usualZone }), now };
  const rule = withParts(read.rule, request.parts ?? {}, present);
  const { date, time } = isSingle(rule) ? partsOf(rule, present) : { date: null, time: null };
  requireTimeAhead(rule, present.zone, now, [date, time].filter(Boolean).join(' '));
  return { ...read, rule };
}
