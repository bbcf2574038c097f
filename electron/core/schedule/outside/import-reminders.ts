import { toIso } from '../../../../shared/instants.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import { bareReminder, type Reminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import { create, execute, tryOut } from '../commands/execute.ts';
import { bringBack, deleteReminder } from '../commands/removal.ts';
import { changedStep } from '../commands/undo.ts';
import type { ScheduleContext } from '../context.ts';
import type { Command } from '../model/decide.ts';
import { awaitsAnswer, type Stored } from '../model/occurrence.ts';
import { hasRunOut } from '../model/origin.ts';
import { loadShown } from '../store/loading.ts';
import type { Draft, ImportOutcome, Inventory, LeftAlone, Origin } from './origin.ts';
import { digest, type TakenRow, type TakenRows } from './taken-rows.ts';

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
        ...(arms && { reminder: execute(context, transaction, reminder, { type: 'resume' }).after }),
      },
    ];
  });
  const absent = origin.inventory ? settleAbsent(job, origin.inventory, drafts) : [];
  return [...outcomes, ...absent];
}

function listOf({ list }: Origin): string | null {
  return list === undefined ? null : digest(list);
}

/** In a preview, it only tries. */
function change(
  { context, transaction, origin: { record } }: Import,
  stored: Reminder,
  command: Command,
  since?: number,
): Reminder {
  if (record?.arrivals) return tryOut(context, stored, command).reminder;
  const difference = execute(context, transaction, stored, command, { since });
  const step = changedStep(difference);
  if (step) record?.changes.push(step);
  return difference.after;
}

function entryOf({ key, entry = key, stamp }: Draft): string {
  return digest(stamp === undefined ? entry : `${entry}\n${stamp}`);
}

function importDraft(job: Import, draft: Draft): Outcome | undefined {
  const { context, taken, transaction, origin } = job;
  const row = taken.one.get(origin.kind, digest(draft.key));
  const stored = row && context.rows.find(row.reminderId);
  if (row && stored) {
    const now = { list: listOf(origin), entry: draft.stamp === undefined ? row.entry : entryOf(draft) };
    const isSame = draft.stamp !== undefined && row.entry === now.entry;
    const outcome: Outcome = stored.damaged || isSame ? { result: 'unchanged' } : update(job, stored, draft);
    if ((row.list !== now.list || row.entry !== now.entry) && !origin.record?.arrivals) {
      taken.save.run({ kind: origin.kind, ...row, ...now });
      if (row.entry !== now.entry) origin.record?.restamped.push({ kind: origin.kind, ...row });
    }
    return outcome;
  }
  if (draft.updatesOnly || !origin.sessionFor) return undefined;
  if (draft.exportOf && context.rows.find(draft.exportOf)) return { result: 'unchanged' };
  const earlierId = row?.reminderId ?? draft.exportOf;
  const copy = earlierId === undefined ? undefined : context.rows.findRemoved(earlierId);
  const gone = row || copy ? howGone(context, copy) : howSiblingsWent(job, draft);
  if (gone === 'archived-here' || (gone && !origin.again)) return { result: gone };
  if (!copy || copy.damaged || origin.record?.arrivals) return add(job, draft, origin.sessionFor(draft));
  origin.record?.changes.push({
    id: copy.id,
    type: 'broughtBack',
    archiveRound: context.rows.archiveRoundOf(copy.id) ?? null,
  });
  // The same row, so that a later undo or restore finds nothing to double.
  const back = bringBack(context, transaction, copy, false);
  return { result: 'added', reminder: row ? update(job, back, draft).reminder : back };
}

/** `copy` is what undo would bring back. There is none once its session has been deleted for good. */
function howGone({ sessions }: ScheduleContext, copy: Reminder | undefined): Gone {
  return copy && sessions.archivedAncestor(copy.sessionId) ? 'archived-here' : 'deleted-here';
}

/** An event that the user got rid of does not come back by gaining an alarm, or by having one of its dates moved. */
function howSiblingsWent({ context, taken, origin }: Import, { key, entry = key }: Draft): Gone | undefined {
  const states = taken.ofEntry.all(origin.kind, digest(entry)).map(({ reminderId }) => {
    const sibling = context.rows.find(reminderId);
    if (!sibling) return howGone(context, context.rows.findRemoved(reminderId));
    return context.sessions.archivedAncestor(sibling.sessionId) ? 'archived-here' : sibling.status;
  });
  if (states.includes('active') || states.includes('paused')) return undefined;
  return (['archived-here', 'deleted-here'] as const).find((gone) => states.includes(gone));
}

function add({ context, taken, transaction, origin }: Import, draft: Draft, sessionId: string): Outcome {
  const { sessions, rows, clock } = context;
  const { content, status, flagged = false } = draft;
  if (origin.record?.arrivals) {
    const { title, rule, zone, deadline = null, toCheck } = content;
    const isOverdue =
      draft.overdue !== undefined ||
      (draft.staysOpen === true && 'at' in rule && rule.at < toIso(clock.now()) && !draft.dueToday);
    origin.record.arrivals.push({ title, rule, zone, deadline, flagged, toCheck, list: sessionId, isOverdue });
    return { result: 'added', reminder: { ...bareReminder({ id: '', sessionId, title, status }), ...content } };
  }
  const session = sessions.require(sessionId);
  const reminder = create(
    context,
    transaction,
    { ...content, sessionId, flagged },
    { now: clock.now() },
    {
      type: 'import',
      origin: draft,
    },
  );
  const key = digest(draft.key);
  taken.save.run({ kind: origin.kind, key, entry: entryOf(draft), list: listOf(origin), reminderId: reminder.id });
  origin.record?.added.push([reminder.id, origin.kind, key]);
  if (status !== 'active' || !sessions.archivedAncestor(sessionId)) return { result: 'added', reminder };
  // As if the session's archive had stopped it, so that restoring offers it.
  rows.remove(reminder.id, clock.now(), session.archiveRound);
  return { result: 'added' };
}

function whyLeftAlone({ sessions }: ScheduleContext, reminder: Reminder): LeftAlone | undefined {
  if (sessions.archivedAncestor(reminder.sessionId)) return 'archived-here';
  const isUnread = reminder.awaitsReview || (reminder.neverReviewed && reminder.status === 'paused');
  if (reminder.action === 'ask' && !isUnread) return 'reviewed-here';
  // An import leaves the revision at 0.
  return reminder.revision > 0 ? 'edited-here' : undefined;
}

function update(job: Import, stored: Reminder, draft: Draft): Outcome {
  const { context } = job;
  const command = { type: 'followOrigin', origin: draft } as const;
  const leftAlone = whyLeftAlone(context, stored);
  const since = Math.min(...(draft.history ?? []).map(({ scheduledAt }) => Date.parse(scheduledAt)));
  const reminder = leftAlone ? tryOut(context, stored, command).reminder : change(job, stored, command, since);
  if (jsonEqual(reminder, stored)) return { result: 'unchanged', reminder: stored };
  if (leftAlone) return { result: leftAlone, reminder: stored };
  const open = context.occurrences.openAmong([stored.id]).get(stored.id);
  return { result: 'updated', reminder, isDue: open?.some(awaitsAnswer) ?? false };
}

function settleAbsent(job: Import, { keys = [], over = [], fateOf }: Inventory, drafts: Draft[]): Outcome[] {
  const { context, taken, transaction, origin } = job;
  const present = new Set([...keys, ...drafts.map(({ key }) => key)].map(digest));
  const declared = new Map(over.map(({ key, fate }) => [digest(key), fate]));
  const list = listOf(origin);
  const settle = (row: TakenRow): Outcome | undefined => {
    const reminder = present.has(row.key) ? undefined : context.rows.find(row.reminderId);
    if (!reminder || reminder.damaged) return undefined;
    const [shown] = loadShown(context.occurrences, [reminder]) as [Stored];
    const isOver = hasRunOut(shown);
    if (isOver && !shown.occurrences.some(awaitsAnswer)) return undefined;
    const cameIn = row.list === null ? 'no-list' : row.list === list ? 'this-list' : 'another-list';
    const fate = declared.get(row.key) ?? fateOf?.(reminder, cameIn);
    if (!fate || (isOver && fate !== 'called-off')) return undefined;
    const leftAlone = whyLeftAlone(context, reminder);
    if (fate === 'missing') return leftAlone === 'archived-here' ? undefined : { result: fate, reminder };
    if (leftAlone) return { result: leftAlone, reminder };
    if (fate === 'ended' || fate === 'called-off') {
      const command = { type: 'endAtOrigin', isCalledOff: fate === 'called-off' } as const;
      return { result: 'ended', reminder: change(job, reminder, command) };
    }
    deleteReminder(context, transaction, reminder);
    if (fate === 'withdrawn') taken.forget.run(origin.kind, row.key);
    return { result: 'removed' };
  };
  const rows = fateOf
    ? taken.ofKind.all(origin.kind)
    : [...declared.keys()].flatMap((key) => taken.one.get(origin.kind, key) ?? []);
  return rows.flatMap((row) => settle(row) ?? []);
}
