import { jsonEqual } from '../../../../shared/json.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import { create, execute, tryOut } from '../commands/execute.ts';
import { bringBack, deleteReminder } from '../commands/removal.ts';
import type { ScheduleContext } from '../context.ts';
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

function importDraft(job: Import, draft: Draft): Outcome | undefined {
  const { context, taken, transaction, origin } = job;
  const row = taken.one.get(origin.kind, digest(draft.key));
  const stored = row && context.rows.find(row.reminderId);
  if (row && stored) {
    if (row.list !== listOf(origin)) taken.save.run({ kind: origin.kind, ...row, list: listOf(origin) });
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
  const back = bringBack(context, transaction, copy, false);
  return { result: 'added', reminder: row ? update(job, back, draft).reminder : back };
}

/** `copy` is what undo would bring back. There is none once its session has been deleted for good. */
function howGone({ sessions }: ScheduleContext, copy: Reminder | undefined): Gone {
  return copy && sessions.archivedAncestor(copy.sessionId) ? 'archived-here' : 'deleted-here';
}

/** An event that the user got rid of does not come back by gaining an alarm, or by having one of its dates moved. */
function putAwayAsAWhole({ context, taken, origin }: Import, { key, entry = key }: Draft): Gone | undefined {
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
  const { key, entry = key, content, status } = draft;
  const session = sessions.require(sessionId);
  const reminder = create(
    context,
    transaction,
    { ...content, sessionId },
    { now: clock.now() },
    {
      type: 'import',
      origin: draft,
    },
  );
  taken.save.run({
    kind: origin.kind,
    key: digest(key),
    entry: digest(entry),
    list: listOf(origin),
    reminderId: reminder.id,
  });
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

function update({ context, transaction }: Import, stored: Reminder, draft: Draft): Outcome {
  const command = { type: 'followOrigin', origin: draft } as const;
  const leftAlone = whyLeftAlone(context, stored);
  const since = Math.min(...(draft.history ?? []).map(({ scheduledAt }) => Date.parse(scheduledAt)));
  const reminder = leftAlone
    ? tryOut(context, stored, command).reminder
    : execute(context, transaction, stored, command, { since }).after;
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
      return { result: 'ended', reminder: execute(context, transaction, reminder, command).after };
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
