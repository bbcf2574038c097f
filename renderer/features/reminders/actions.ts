import { t } from 'i18next';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { isAllDay, isSingle } from '../../../shared/schedule/rule.ts';
import type { ActResult, ActTarget } from '../../../shared/schedule/view.ts';
import { call } from '../../api.ts';
import { reading, translate } from '../../i18n.ts';
import { type ListedReminder, openDialog } from '../../stores/dialogs.ts';
import { selectSession, showQuoted } from '../../stores/navigation.ts';
import { findSession } from '../../stores/sessions.ts';
import { useSettings } from '../../stores/settings.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { announce, inTurn, record } from '../../stores/undo.ts';
import type { MenuAction } from '../../ui/ActionMenu.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { dateIn, dayInWords, momentInWords, startOfDay } from '../../ui/time-words.ts';

type Act = ArgsOf<'reminder.act'>['act'];

/** What the phrase reader takes "this evening" for. */
const EVENING_HOUR = 19;

export function inWords(instant: string | null, allDay = false): string {
  return (allDay ? dayInWords : momentInWords)(
    Date.parse(instant as string),
    Date.now(),
    useSettings.getState().zone.name,
  );
}

function reportFailure({ failure }: ActResult): void {
  if (failure)
    showToast({ text: t('reminders.notAll', { message: translate(failure.message, failure) }), error: true });
}

/** For what was done to reminders under that key. */
export function announceChange(text: string, undoKey: string): void {
  const reverse = async (): Promise<void> => reportFailure(await call('reminder.undo', { undoKey }));
  announce({ text, undo: reverse, redo: reverse }, 'undo');
}

export function sayAdded(added: Reminder): void {
  const { id, sessionId, title, nextAt } = added;
  const rule = added.damaged ? undefined : added.rule;
  const text =
    nextAt && rule
      ? t('reminders.addedFor', { title, time: inWords(nextAt, isAllDay(rule)) })
      : t(rule?.kind === 'someday' ? 'reminders.addedToDo' : 'reminders.added', { title });
  announce(
    {
      text,
      undo: () => call('reminder.delete', { id }),
      redo: () => call('reminder.undelete', { id }),
      isCurrent: () => findSession(sessionId) !== undefined,
    },
    'undo',
  );
}

export async function runNow({ id, title }: Reminder): Promise<void> {
  await inTurn(call('reminder.runNow', { id }));
  record({ text: t('undo.ranNow', { title }) });
}

/** “Pill”, or 12 reminders. */
export function nameReminders(count: number, title = ''): string {
  return count === 1 ? t('archive.one', { title }) : t('reminders.count', { count });
}

/** `say` is given the name of what changed. */
export async function act(
  targets: (ActTarget & { title: string })[],
  what: Act,
  say: (what: string, result: ActResult) => string,
): Promise<void> {
  if (targets.length === 0) return;
  const undoKey = crypto.randomUUID();
  const result = await inTurn(
    call('reminder.act', { targets: targets.map(({ id, at }) => ({ id, at })), act: what, undoKey }),
  );
  const { changed, first } = result;
  const named = nameReminders(changed, first?.reminder.title ?? targets[0]?.title);
  if (changed > 0) announceChange(say(named, result), undoKey);
  else showToast({ topic: 'unchanged', text: t('reminders.unchanged') });
  reportFailure(result);
}

function targetsOf(rows: ListedReminder[]): (ActTarget & { title: string })[] {
  return rows
    .filter(({ readOnly }) => !readOnly)
    .map(({ reminder: { id, title }, state, at, occurrence }) => ({
      id,
      title,
      at: state === 'done' ? occurrence : (at ?? undefined),
    }));
}

/** Each reminder once, for an act on the whole of it. */
function remindersOf(rows: ListedReminder[]): Reminder[] {
  return [
    ...new Map(rows.flatMap(({ reminder, readOnly }) => (readOnly ? [] : [[reminder.id, reminder] as const]))).values(),
  ];
}

export function mayFinish({ reminder, state, later, readOnly }: ListedReminder): boolean {
  if (reminder.damaged || later || readOnly || state === 'ended' || state === 'done') return false;
  return state !== 'paused' || isSingle(reminder.rule);
}

export function mayPostpone({ reminder, state, readOnly }: ListedReminder): boolean {
  if (reminder.damaged || readOnly || state === 'done') return false;
  return state === 'paused'
    ? reminder.needsNewTime && !reminder.awaitsReview
    : state !== 'ended' || isSingle(reminder.rule);
}

export function markDone(rows: ListedReminder[]): Promise<void> {
  return act(targetsOf(rows.filter(mayFinish)), { type: 'done' }, (what, { changed, first }) => {
    if (changed > 1 || first?.state !== 'upcoming') return t('reminders.done', { what });
    const time = inWords(first.at, first.allDay);
    return t(rows[0]?.isWarning ? 'reminders.warningDismissed' : 'reminders.doneAndNext', { what, time });
  });
}

export function reopen(rows: ListedReminder[]): Promise<void> {
  return act(targetsOf(rows), { type: 'reopen' }, (what) => t('reminders.reopened', { what }));
}

export function toggleDone(rows: ListedReminder[]): Promise<void> {
  return rows.every(({ state }) => state === 'done') ? reopen(rows) : markDone(rows);
}

export function postpone(rows: ListedReminder[], when: string): Promise<void> {
  return act(targetsOf(rows.filter(mayPostpone)), { type: 'postpone', when, ...reading }, (what, { changed, first }) =>
    // The row's time is not the moved one's if another occurrence comes first.
    changed === 1 && first?.at && first.at !== rows[0]?.at && !rows[0]?.later
      ? t('reminders.postponedUntil', { what, time: inWords(first.at, first.allDay) })
      : t('reminders.postponed', { what }),
  );
}

export function remove(rows: ListedReminder[]): Promise<void> {
  return act(remindersOf(rows), { type: 'delete' }, (what) => t('reminders.deleted', { what }));
}

export function edit({ reminder, readOnly }: ListedReminder): void {
  if (!reminder.damaged && !readOnly) openDialog({ kind: 'reminder', editing: reminder });
}

export function showInSession({ reminder, delivery, isResult }: ListedReminder): void {
  if (!reminder.damaged && reminder.quote && !isResult && showQuoted(reminder.quote)) return;
  const seq = delivery?.messageSeq ?? null;
  selectSession(delivery?.sessionId ?? reminder.sessionId, seq === null ? null : { seq, takesFocus: true });
  focusSoon('.composer textarea', () => seq === null && document.activeElement === document.body);
}

export function askWhen(rows: ListedReminder[]): void {
  if (rows.some(mayPostpone)) openDialog({ kind: 'postpone', rows: rows.filter(mayPostpone) });
}

export function askWhere(rows: ListedReminder[]): void {
  const reminders = remindersOf(rows).filter(({ damaged }) => !damaged);
  if (reminders.length > 0) openDialog({ kind: 'reminder-move', reminders });
}

export function showHistory({ reminder }: ListedReminder): void {
  openDialog({ kind: 'reminder-history', reminder });
}

/** Each with the words that the core reads. */
export function presetsFor(rows: ListedReminder[]): { label: string; when: string }[] {
  const [now, zone] = [Date.now(), useSettings.getState().zone.name];
  const today = dateIn(now, zone);
  const hasRung = rows.some(({ state }) => state === 'due' || state === 'snoozed');
  const presets = [
    [hasRung, 'tenMinutes', '10 minutes'],
    [hasRung, 'hour', '1 hour'],
    [rows.some(({ at }) => at === null || dateIn(Date.parse(at), zone) !== today), 'today', 'today'],
    [now - startOfDay(now, zone) < EVENING_HOUR * 3_600_000, 'evening', 'this evening'],
    [true, 'tomorrow', 'tomorrow'],
    [true, 'nextWeek', 'next week monday'],
  ] as const;
  return presets.flatMap(([offered, name, when]) => (offered ? { label: t(`postpone.presets.${name}`), when } : []));
}

/** For a new reminder. */
export function soonPresets(): { label: string; when: string }[] {
  return [
    { label: t('postpone.presets.hour'), when: 'in 1 hour' },
    ...presetsFor([]),
    { label: t('message.someday'), when: 'someday' },
  ];
}

export function postponeActions(rows: ListedReminder[]): MenuAction[] {
  return [
    ...presetsFor(rows).map(({ label, when }) => ({ label, run: () => orReport(postpone(rows, when)) })),
    { label: t('postpone.other'), run: () => askWhen(rows) },
  ];
}

export function moreActions(row: ListedReminder): MenuAction[] {
  const { reminder, state, later, at, allDay } = row;
  const valid = reminder.damaged ? undefined : reminder;
  const whole = remindersOf([row]);
  const skip = (): Promise<void> =>
    act(targetsOf([row]), { type: 'skip' }, (what) => t('reminders.skipped', { what, time: inWords(at, allDay) }));
  const isOn = reminder.status === 'active' && state !== 'someday';
  const offers: [unknown, string, () => unknown][] = [
    [valid && state === 'upcoming' && !later && valid.rule.kind !== 'once', t('reminders.skip'), skip],
    [
      valid && isOn,
      t('reminders.pause'),
      () => act(whole, { type: 'pause' }, (what) => t('reminders.pausedIt', { what })),
    ],
    [
      valid?.status === 'paused' && !valid.needsNewTime && !valid.awaitsReview,
      t('reminders.resume'),
      () => act(whole, { type: 'resume' }, (what) => t('reminders.resumed', { what })),
    ],
    [valid && !valid.awaitsReview, t('reminders.runNow'), () => runNow(reminder)],
    [valid, t('reminders.move'), () => askWhere([row])],
    [valid, t('reminders.history'), () => showHistory(row)],
    [true, t('reminders.delete'), () => remove([row])],
  ];
  return offers
    .filter(([offered]) => offered)
    .map(([, label, run]) => ({ label, run: () => orReport(Promise.resolve(run())) }));
}
