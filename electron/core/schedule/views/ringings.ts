// When reminders will ring, nags and warnings included, worked out without changing anything.
import { DAY, SECOND, toIso } from '../../../../shared/instants.ts';
import { MOST_EXTRAS_AHEAD, type Ringing, type SoonestRingings } from '../../../../shared/phone.ts';
import type { Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../../shared/schedule/rule.ts';
import type { ScheduleContext } from '../context.ts';
import { nextUnsettled, occurrencesFor } from '../firing/arming.ts';
import { isPostponement } from '../firing/put-off.ts';
import { nextWarning, outsideQuietHours } from '../firing/saving.ts';
import type { Ring } from '../rows/rings.ts';

const MOST_A_DAY = 6;
const NAGS_AHEAD = 3;
const MOST_REMINDERS_READ = 300;

type Moment = Pick<Ringing, 'kind' | 'at' | 'of'> & Partial<Ringing>;

/** Done would arm its next run, and nothing from afar may start one. */
export function isAnswerable({ action, rule }: ValidReminder): boolean {
  return action !== 'ask' || rule.kind !== 'after-done';
}

function isFrequent(context: ScheduleContext, reminder: ValidReminder): boolean {
  if (reminder.nextAt === null || isSingle(reminder.rule)) return false;
  const occurrences = occurrencesFor(context, reminder);
  let at: number | undefined = Date.parse(reminder.nextAt);
  const end = at + DAY;
  for (let count = 0; count < MOST_A_DAY && at !== undefined && at < end; count++) at = occurrences.after(at);
  return at !== undefined && at < end;
}

/** Of those that are overdue, only the latest will ring. */
function ownTimes(context: ScheduleContext, reminder: ValidReminder, until: number, most: number): number[] {
  if (reminder.nextAt === null) return [];
  const [next, now, times] = [Date.parse(reminder.nextAt), context.clock.now(), [] as number[]];
  let at = next > now ? next : nextUnsettled(context, reminder, occurrencesFor(context, reminder).upTo(now) ?? next);
  for (; at !== undefined && at <= until && times.length < most; at = nextUnsettled(context, reminder, at + 1))
    times.push(at);
  return times;
}

function warnings(context: ScheduleContext, reminder: ValidReminder, until: number, most: number): Moment[] {
  const found: Moment[] = [];
  let warning = nextWarning(context, reminder);
  while (warning && warning.at <= until && found.length < most) {
    found.push({ kind: 'warning', ...warning, name: `warning ${warning.of}` });
    const after = Math.max(warning.at, context.clock.now());
    warning = nextWarning(context, { ...reminder, warnedUpTo: toIso(after) });
  }
  return found;
}

function nagsAfter(context: ScheduleContext, { nagSeconds }: ValidReminder, ring: Moment, before: number): Moment[] {
  const nags: Moment[] = [];
  while (nagSeconds && ring.kind !== 'warning' && nags.length < NAGS_AHEAD) {
    const at = outsideQuietHours(context, (nags.at(-1) ?? ring).at + nagSeconds * SECOND);
    if (at >= before) break;
    nags.push({ kind: 'nag', at, of: ring.of, name: `nag ${at}` });
  }
  return nags;
}

function momentOf({ kind, problem, result, scheduledAt: of }: Ring, at: number): Moment {
  if (kind !== 'result') return { kind: kind === 'warning' ? kind : 'due', at, of };
  return { kind: problem ? 'failure' : 'result', at, of, text: problem ?? result ?? '' };
}

/** The ring that is due, and the warning that has rung since. */
function whatHasRung(ring: Ring): Moment[] {
  const { warnsOf: of, deliveredAt: at } = ring;
  const warning: Moment[] = of === null || ring.again ? [] : [{ kind: 'warning', at, of, name: `warning ${of}` }];
  const own = ring.kind === 'warning' && !ring.again ? [] : [momentOf(ring, ring.dueAt)];
  return [...own, ...warning].map((moment) => ({ ...moment, hasRung: true }));
}

function familyRingings(
  context: ScheduleContext,
  reminder: ValidReminder,
  until: number,
  frequent: boolean,
): Ringing[] {
  const { id: reminderId, sessionId, title, action, status } = reminder;
  // Beside those that are handed over: one that is overdue, and one that tells where the cover ends.
  const most = frequent ? MOST_EXTRAS_AHEAD + 2 : Number.POSITIVE_INFINITY;
  const children = context.rows.childrenOf(reminder).filter((child) => child.status === 'active' && child.nextAt);
  const timesOf = (rows: ValidReminder[]): number[] => rows.map(({ nextAt }) => Date.parse(nextAt as string));
  const times = [
    ...new Set([...ownTimes(context, reminder, until, most), ...timesOf(children.filter(isPostponement))]),
  ].sort((left, right) => left - right);
  const [first = Number.POSITIVE_INFINITY] = times;

  const ring = context.rings.unfinished(reminderId);
  const [snoozedUntil] = ring?.state === 'snoozed' ? timesOf(children.filter((child) => !isPostponement(child))) : [];
  const unfinished = !ring ? [] : snoozedUntil === undefined ? whatHasRung(ring) : [momentOf(ring, snoozedUntil)];
  const rings = [
    ...unfinished.filter(({ at, hasRung }) => hasRung || at < first),
    // A run needs this machine, so only its result rings.
    ...(action === 'ask' ? [] : times.map((at): Moment => ({ kind: 'due', at, of: at }))),
  ];
  const nags = rings.flatMap((one) =>
    status === 'paused' ? [] : nagsAfter(context, reminder, one, times.find((at) => at > one.at) ?? until + 1),
  );
  const common = { reminderId, sessionId, title, text: action === 'ask' ? '' : reminder.text, frequent };
  return [...rings, ...nags, ...warnings(context, reminder, until, most)]
    .filter(({ at, hasRung }) => hasRung || at <= until)
    .map((moment) => ({
      ...common,
      name: `ring ${moment.at}`,
      hasRung: false,
      answerable: moment.kind !== 'warning' && isAnswerable(reminder),
      ...moment,
    }));
}

function mayLeave({ sessions }: ScheduleContext, reminder: Reminder | undefined): reminder is ValidReminder {
  return reminder?.damaged === false && !reminder.offPhone && sessions.find(reminder.sessionId)?.archivedAt === null;
}

/** One reminder's rings up to `until`, with those that are due. */
export function ringingsOf(context: ScheduleContext, id: string, until: number): Ringing[] {
  const reminder = context.rows.find(id);
  return mayLeave(context, reminder) ? familyRingings(context, reminder, until, isFrequent(context, reminder)) : [];
}

/** At least the first `most` ordinary rings, and as many frequent ones. After `knownUntil` there may be others. */
export function soonestRingings(context: ScheduleContext, until: number, most: number): SoonestRingings {
  const { rows, clock } = context;
  const [due, extra] = [rows.due(until, MOST_REMINDERS_READ), rows.extraDue(until, MOST_REMINDERS_READ)];
  const lastRead = [due, extra].flatMap((read) => {
    const last = read[MOST_REMINDERS_READ - 1];
    if (!last) return [];
    return last.damaged ? 0 : Date.parse(((read === extra && (last.nagAt ?? last.warnAt)) || last.nextAt) as string);
  });
  const reminders = new Map([...due, ...extra].map((row) => rows.parentOf(row) ?? row).map((row) => [row.id, row]));
  const ringings: Ringing[] = [];
  const soonest = { ordinary: [] as number[], frequent: [] as number[] };
  const cutOffAt: number[] = [];
  for (const reminder of reminders.values()) {
    if (!mayLeave(context, reminder)) continue;
    const frequent = isFrequent(context, reminder);
    const times = soonest[frequent ? 'frequent' : 'ordinary'];
    const own = familyRingings(context, reminder, times[most - 1] ?? until, frequent);
    ringings.push(...own);
    for (const kind of frequent ? ['due', 'warning'] : [])
      cutOffAt.push(own.filter((one) => one.kind === kind && one.at > clock.now())[MOST_EXTRAS_AHEAD]?.at ?? until);
    times.push(...own.flatMap(({ kind, at }) => (kind !== 'nag' && at > clock.now() ? at : [])));
    times.sort((left, right) => left - right).splice(most);
  }
  const ordinary = Math.min(until, soonest.ordinary[most - 1] ?? until, ...lastRead);
  const all = Math.min(ordinary, soonest.frequent[most - 1] ?? until, ...cutOffAt);
  return { ringings, knownUntil: { all, ordinary } };
}
