import { actOn } from '../../../shared/api/act-on.ts';
import type { Act } from '../../../shared/api/schedule-calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { type Reminder, WARNING } from '../../../shared/schedule/reminder.ts';
import { isAllDay } from '../../../shared/schedule/rule.ts';
import type { ActResult, ActTarget, RowAct } from '../../../shared/schedule/view.ts';
import { call } from '../../api.ts';
import { reading, translate } from '../../i18n.ts';
import { type ListedReminder, openDialog } from '../../stores/dialogs.ts';
import { selectSession, showMessage, showQuoted } from '../../stores/navigation.ts';
import { findSession } from '../../stores/sessions.ts';
import { useSettings } from '../../stores/settings.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { announce, inTurn, record } from '../../stores/undo.ts';
import type { MenuAction } from '../../ui/ActionMenu.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { dateIn, dayInWords, momentInWords, startOfDay } from '../../ui/time-words.ts';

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
  const { id, sessionId, title, nextAt, rule } = added;
  const text = nextAt
    ? t('reminders.addedFor', { title, time: inWords(nextAt, isAllDay(rule)) })
    : t(rule.kind === 'someday' ? 'reminders.addedToDo' : 'reminders.added', { title });
  announce(
    {
      text,
      undo: () => actOn(call, { id }, { type: 'delete' }),
      redo: () => actOn(call, { id }, { type: 'bringBack' }),
      isCurrent: () => findSession(sessionId) !== undefined,
    },
    'undo',
  );
}

export async function runNow({ id, title }: Reminder): Promise<void> {
  await inTurn(actOn(call, { id }, { type: 'runNow' }));
  record({ text: t('undo.ranNow', { title }) });
}

/** “Pill”, or 12 reminders. */
export function nameReminders(count: number, title = ''): string {
  return count === 1 ? t('archive.one', { title }) : t('reminders.count', { count });
}

/** `say` is given the name of what changed. */
export async function act(
  targets: (ActTarget & { title?: string })[],
  what: Act,
  say: (what: string, result: ActResult) => string,
): Promise<void> {
  if (targets.length === 0) return;
  const undoKey = crypto.randomUUID();
  const result = await inTurn(
    call('reminder.act', {
      targets: targets.map(({ id, occurrenceId }) => ({ id, occurrenceId })),
      acts: [what],
      undoKey,
    }),
  );
  const { changed, first } = result;
  const named = nameReminders(changed, first.reminder.title);
  if (changed > 0) announceChange(say(named, result), undoKey);
  else showToast({ topic: 'unchanged', text: t('reminders.unchanged') });
  reportFailure(result);
}

/** The core says which acts a row allows. */
export function allows({ acts, readOnly }: ListedReminder, what: RowAct): boolean {
  return !readOnly && acts.includes(what);
}

/** The occurrences of those rows that allow one of these acts. */
function targetsOf(rows: ListedReminder[], ...acts: RowAct[]): ActTarget[] {
  return rows
    .filter((row) => acts.some((what) => allows(row, what)))
    .map(({ reminder: { id }, occurrenceId }) => ({ id, occurrenceId }));
}

/** Each reminder once, for an act on the whole of it. */
function remindersOf(rows: ListedReminder[], what: RowAct): Reminder[] {
  return [...new Map(rows.filter((row) => allows(row, what)).map(({ reminder }) => [reminder.id, reminder])).values()];
}

export function mayPostpone(row: ListedReminder): boolean {
  return allows(row, 'postpone');
}

/** A warning among them is dismissed. */
export function markDone(rows: ListedReminder[]): Promise<void> {
  return act(targetsOf(rows, 'done', 'dismiss'), { type: 'done' }, (what, { changed, first }) => {
    if (changed > 1 || first.state !== 'upcoming') return t('reminders.done', { what });
    const time = inWords(first.at, first.allDay);
    return t(rows[0]?.occurrenceId === WARNING ? 'reminders.warningDismissed' : 'reminders.doneAndNext', {
      what,
      time,
    });
  });
}

export function reopen(rows: ListedReminder[]): Promise<void> {
  return act(targetsOf(rows, 'reopen'), { type: 'reopen' }, (what) => t('reminders.markedNotDone', { what }));
}

export function skip(rows: ListedReminder[]): Promise<void> {
  const [{ at, allDay }] = rows as [ListedReminder];
  return act(targetsOf(rows, 'skip'), { type: 'skip' }, (what) =>
    rows.length > 1
      ? t('reminders.skippedMany', { what })
      : t('reminders.skipped', { what, time: inWords(at, allDay) }),
  );
}

export function toggleDone(rows: ListedReminder[]): Promise<void> {
  return rows.every(({ state }) => state === 'done') ? reopen(rows) : markDone(rows);
}

export function postpone(rows: ListedReminder[], when: string): Promise<void> {
  return act(targetsOf(rows, 'postpone'), { type: 'postpone', when, ...reading }, (what, { changed, first }) => {
    const [row] = rows;
    if (changed === 1 && row?.occurrenceId === WARNING) return t('reminders.warningPutOff', { what });
    // The reminder's row shows the moved occurrence only if no other comes first.
    if (changed > 1 || !first.at || !(first.joined || first.occurrenceId === row?.occurrenceId || !row?.occurrenceId))
      return t('reminders.postponed', { what });
    const text = t('reminders.postponedUntil', { what, time: inWords(first.at, first.allDay) });
    return first.joined ? `${text} · ${t('reminders.joined', { count: first.joined })}` : text;
  });
}

/** On one day of a repeat it skips that day, and leaves the repeat. */
export function remove(rows: ListedReminder[]): Promise<void> | undefined {
  const whole = remindersOf(rows, 'delete');
  if (whole.length > 0) return act(whole, { type: 'delete' }, (what) => t('reminders.deleted', { what }));
  if (rows.some((row) => allows(row, 'skip'))) return skip(rows);
  if (rows.some((row) => allows(row, 'dismiss'))) return markDone(rows);
  if (rows.some(({ state }) => state === 'done')) showToast({ topic: 'unchanged', text: t('reminders.doneStays') });
  return undefined;
}

export function edit(row: ListedReminder): void {
  if (allows(row, 'edit')) openDialog({ kind: 'reminder', editing: row.reminder });
}

export function showInSession({ reminder, delivery, isResult }: ListedReminder): void {
  if (reminder.quote && !isResult && showQuoted(reminder.quote)) return;
  const seq = delivery?.messageSeq ?? null;
  if (!delivery || seq === null) selectSession(delivery?.sessionId ?? reminder.sessionId);
  else
    showMessage(
      delivery.sessionId,
      { seq, takesFocus: true },
      { card: { id: reminder.id, scheduledAt: delivery.scheduledAt } },
    );
  focusSoon('.composer textarea', () => seq === null && document.activeElement === document.body);
}

export function askWhen(rows: ListedReminder[]): void {
  if (rows.some(mayPostpone)) openDialog({ kind: 'postpone', rows: rows.filter(mayPostpone) });
}

export function askWhere(rows: ListedReminder[]): void {
  const reminders = remindersOf(rows, 'move');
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
  const { reminder } = row;
  const switchIt = (type: 'pause' | 'resume', said: 'pausedIt' | 'resumed') => (): Promise<void> =>
    act([reminder], { type }, (what) => t(`reminders.${said}`, { what }));
  const offers: [RowAct, string, () => unknown][] = [
    ['skip', t('reminders.skip'), () => skip([row])],
    ['pause', t('reminders.pause'), switchIt('pause', 'pausedIt')],
    ['resume', t('reminders.resume'), switchIt('resume', 'resumed')],
    ['runNow', t('reminders.runNow'), () => runNow(reminder)],
    ['move', t('reminders.move'), () => askWhere([row])],
    ['history', t('reminders.history'), () => showHistory(row)],
    ['delete', t('reminders.delete'), () => remove([row])],
  ];
  return offers
    .filter(([what]) => allows(row, what))
    .map(([, label, run]) => ({ label, run: () => orReport(Promise.resolve(run())) }));
}
