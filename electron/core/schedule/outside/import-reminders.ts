import { jsonEqual } from '../../../../shared/json.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import { newReminder } from '../commands/reminder-access.ts';
import type { ScheduleContext } from '../context.ts';
import { recordMissed, switchedOn, withNextTime } from '../firing/arming.ts';
import { endPutOff } from '../firing/put-off.ts';
import { deleteReminder, restoreWithChildren } from '../firing/removal.ts';
import { saveReminder } from '../firing/saving.ts';
import { answerDue, saveChanged, saveNew } from './due-drafts.ts';
import { ended, updated, whyLeftAlone, withStatus } from './following.ts';
import type { Draft, ImportOutcome, Inventory, Origin } from './origin.ts';
import { digest, type TakenRow, type TakenRows } from './taken-rows.ts';

const CHANGED_AT_ORIGIN = worded('reminders.calendarEntryChanged');

interface Import {
  context: ScheduleContext;
  taken: TakenRows;
  transaction: Transaction;
  origin: Origin;
}

type Outcome = Omit<ImportOutcome, 'draft'>;
type Gone = 'archived-here' | 'deleted-here';

export function importReminders<Given extends Draft>(job: Import, drafts: Given[]): ImportOutcome<Given>[] {
  const { context, transaction, origin } = job;
  const outcomes = drafts.flatMap((draft): ImportOutcome<Given>[] => {
    const outcome = importDraft(job, draft);
    if (!outcome) return [];
    const { reminder } = outcome;
    const arms = origin.reviewed && reminder?.awaitsReview && !context.sessions.archivedAncestor(reminder.sessionId);
    return [
      {
        ...outcome,
        draft,
        ...(arms && { reminder: saveReminder(context, transaction, switchedOn(context, reminder)) }),
      },
    ];
  });
  const absent = origin.inventory ? settleAbsent(job, origin.inventory, drafts) : [];
  return [...outcomes, ...absent];
}

function listOf({ list }: Origin): string | null {
  return list === undefined ? null : digest(list);
}

function importDraft(job: Import, draft: Draft): Outcome | undefined {
  const { context, taken, transaction, origin } = job;
  const row = taken.find(origin.kind, digest(draft.key));
  const stored = row && context.rows.find(row.reminderId);
  if (row && stored) {
    if (row.list !== listOf(origin)) taken.save(origin.kind, { ...row, list: listOf(origin) });
    return stored.damaged ? { result: 'unchanged' } : update(job, stored, draft);
  }
  if (draft.updatesOnly || !origin.sessionFor) return undefined;
  if (draft.exportOf && context.rows.find(draft.exportOf)) return { result: 'unchanged' };
  const earlierId = row?.reminderId ?? draft.exportOf;
  const copy = earlierId === undefined ? undefined : context.rows.findRemoved(earlierId);
  const gone = row || copy ? howGone(context, copy) : putAwayAsAWhole(job, draft);
  if (gone === 'archived-here' || (gone && !origin.again)) return { result: gone };
  if (!copy || copy.damaged) return add(job, draft, origin.sessionFor(draft));
  // The same row, so that a later undo or restore finds nothing to double.
  const back = restoreWithChildren(context, transaction, copy, false) as ValidReminder;
  return { result: 'added', reminder: row ? update(job, back, draft).reminder : back };
}

/** `copy` is what undo would bring back. There is none once its session has been deleted for good. */
function howGone({ sessions }: ScheduleContext, copy: Reminder | undefined): Gone {
  return copy && sessions.archivedAncestor(copy.sessionId) ? 'archived-here' : 'deleted-here';
}

/** An event that the user got rid of does not come back by gaining an alarm, or by having one of its dates moved. */
function putAwayAsAWhole({ context, taken, origin }: Import, { key, entry = key }: Draft): Gone | undefined {
  const states = taken.ofEntry(origin.kind, digest(entry)).map(({ reminderId }) => {
    const sibling = context.rows.find(reminderId);
    if (!sibling) return howGone(context, context.rows.findRemoved(reminderId));
    return context.sessions.archivedAncestor(sibling.sessionId) ? 'archived-here' : sibling.status;
  });
  if (states.includes('active') || states.includes('paused')) return undefined;
  return (['archived-here', 'deleted-here'] as const).find((gone) => states.includes(gone));
}

function add({ context, taken, transaction, origin }: Import, draft: Draft, sessionId: string): Outcome {
  const { sessions, rows, clock } = context;
  const { key, entry = key, content, status } = draft;
  const now = clock.now();
  const session = sessions.require(sessionId);
  const armed = newReminder(context, { ...content, sessionId: session.id }, now);
  taken.save(origin.kind, { key: digest(key), entry: digest(entry), list: listOf(origin), reminderId: armed.id });
  recordHistory(context, armed.id, draft);
  if (status !== 'active' || !sessions.archivedAncestor(session.id))
    return { result: 'added', reminder: saveNew(context, transaction, withStatus(armed, status), draft) };

  // As if the session's archive had stopped it, so that restoring offers it.
  const unread = content.action === 'ask' && { neverReviewed: true as const };
  rows.save(armed.status === 'ended' ? withStatus(armed, 'paused') : { ...armed, ...unread });
  rows.remove(armed.id, now, session.archiveRound);
  return { result: 'added' };
}

function update({ context, transaction }: Import, stored: ValidReminder, draft: Draft): Outcome {
  const leftAlone = whyLeftAlone(context, stored);
  if (!leftAlone) recordHistory(context, stored.id, draft);
  const replacement = updated(context, stored, draft);
  if (!replacement) return { result: 'unchanged', reminder: stored };
  if (leftAlone) return { result: leftAlone, reminder: stored };
  recordMissed(context, stored, context.clock.now(), CHANGED_AT_ORIGIN);
  const isRetimed = !jsonEqual(replacement.rule, stored.rule);
  if (isRetimed) {
    endPutOff(context, transaction, stored);
    answerDue(context, transaction, stored, draft);
  }
  const armed = isRetimed && replacement.status === 'active' ? withNextTime(context, replacement) : replacement;
  const hasRung = !isRetimed && stored.status === 'ended';
  const reminder = hasRung
    ? saveReminder(context, transaction, armed)
    : saveChanged(context, transaction, armed, draft);
  return { result: 'updated', reminder, isDue: context.rings.unfinished(stored.id) !== undefined };
}

function recordHistory({ history }: ScheduleContext, reminderId: string, draft: Draft): void {
  for (const { scheduledAt, deliveredAt, reason } of draft.history ?? []) {
    const occurrence = { reminderId, scheduledAt: Date.parse(scheduledAt), recordedAt: Date.parse(deliveredAt) };
    if (!history.has(reminderId, occurrence.scheduledAt))
      history.record({ ...occurrence, outcome: 'delivered', reason });
  }
}

function settleAbsent(job: Import, { keys = [], over = [], fateOf }: Inventory, drafts: Draft[]): Outcome[] {
  const { context, taken, transaction, origin } = job;
  const present = new Set([...keys, ...drafts.map(({ key }) => key)].map(digest));
  const declared = new Map(over.map(({ key, fate }) => [digest(key), fate]));
  const list = listOf(origin);
  const settle = (row: TakenRow): Outcome | undefined => {
    const reminder = present.has(row.key) ? undefined : context.rows.find(row.reminderId);
    if (!reminder || reminder.damaged) return undefined;
    const isDue = context.rings.unfinished(reminder.id) !== undefined;
    if (reminder.status === 'ended' && !isDue) return undefined;
    const cameIn = row.list === null ? 'no-list' : row.list === list ? 'this-list' : 'another-list';
    const fate = declared.get(row.key) ?? fateOf?.(reminder, cameIn);
    if (!fate || (reminder.status === 'ended' && fate !== 'called-off')) return undefined;
    const leftAlone = whyLeftAlone(context, reminder);
    if (fate === 'missing') return leftAlone === 'archived-here' ? undefined : { result: fate, reminder };
    if (leftAlone) return { result: leftAlone, reminder };
    if (fate === 'ended' || fate === 'called-off') {
      recordMissed(context, reminder, context.clock.now(), CHANGED_AT_ORIGIN);
      endPutOff(context, transaction, reminder);
      if (fate === 'called-off' && isDue) context.rings.remove(transaction, reminder.id);
      return { result: 'ended', reminder: saveReminder(context, transaction, ended(reminder, context.clock.now())) };
    }
    deleteReminder(context, transaction, reminder);
    if (fate === 'withdrawn') taken.forget(origin.kind, row.key);
    return { result: 'removed' };
  };
  const rows = fateOf
    ? taken.all(origin.kind)
    : [...declared.keys()].flatMap((key) => taken.find(origin.kind, key) ?? []);
  return rows.flatMap((row) => settle(row) ?? []);
}
