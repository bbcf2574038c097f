import { actOn } from '../../../shared/api/act-on.ts';
import type { Act } from '../../../shared/api/schedule-calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { commandToAllow, type Reminder, WARNING } from '../../../shared/schedule/reminder.ts';
import { isAllDay } from '../../../shared/schedule/rule.ts';
import type { ActResult, ActTarget, RowAct } from '../../../shared/schedule/view.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { reading, titleOf, translate } from '../../i18n.ts';
import { type ListedReminder, openDialog } from '../../stores/dialogs.ts';
import { selectSession, showMessage, showQuoted, showReminder } from '../../stores/navigation.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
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

export function reportFailure({ failure }: ActResult): void {
  if (failure)
    showToast({ text: t('reminders.notAll', { message: translate(failure.message, failure) }), error: true });
}

/** For what was done to reminders under that key. */
export function announceChange(text: string, undoKey: string, isInView = false): void {
  const reverse = async (): Promise<void> => reportFailure(await call('reminder.undo', { undoKey }));
  const change = { text, undo: reverse, redo: reverse };
  if (isInView) record(change);
  else announce(change, 'undo');
}

/** For a command that the user has just typed. If they say no, it waits for them in Today. */
export function askToAllow(reminder: Reminder): void {
  if (commandToAllow(reminder)) orReport(call('shell.allowCommand', { id: reminder.id }));
}

/** One act, however many there are. With `isInView` the user can see the result, so no message is shown. */
export function sayAdded(added: Reminder[], isInView = false): void {
  const { sessionId, title, nextAt, rule } = added[0] as Reminder;
  const session = findSession(sessionId);
  const where = session ? titleOf(session) : t('lists.inbox');
  const what = nameReminders(added.length, title);
  const timed = added.filter((one) => one.rule.kind !== 'someday').length;
  const said = added.some((other) => other.sessionId !== sessionId)
    ? t('reminders.added', { what })
    : added.length === 1 && nextAt
      ? t('reminders.addedFor', { what, where, time: inWords(nextAt, isAllDay(rule)) })
      : t('reminders.addedTo', { what, where });
  // Nobody has seen which words of the pasted lines were taken as times.
  const text = added.length > 1 && timed > 0 ? `${said} · ${t('reminders.withATime', { count: timed })}` : said;
  const targets = added.map(({ id }) => ({ id }));
  const adding = {
    text,
    undo: () => call('reminder.act', { targets, acts: [{ type: 'delete' }] }),
    redo: () => call('reminder.act', { targets, acts: [{ type: 'bringBack' }] }),
    isCurrent: () => findSession(sessionId) !== undefined,
  };
  if (added.length === 1) askToAllow(added[0] as Reminder);
  if (isInView) record(adding);
  else announce(adding, 'undo');
}

export async function runNow({ id, title }: Reminder): Promise<void> {
  await inTurn(actOn(call, { id }, { type: 'runNow' }));
  record({ text: t('undo.ranNow', { title }) });
}

/** “Pill”, or 12 reminders. */
export function nameReminders(count: number, title = ''): string {
  return count === 1 ? t('archive.one', { title }) : t('reminders.count', { count });
}

/** `say` is given the name of what changed. With `isInView` the user can see the result, so no message is shown. */
export async function act(
  targets: (ActTarget & { title?: string })[],
  what: Act | Act[],
  say: (what: string, result: ActResult) => string,
  isInView = false,
): Promise<void> {
  if (targets.length === 0) return;
  const undoKey = crypto.randomUUID();
  const result = await inTurn(
    call('reminder.act', {
      targets: targets.map(({ id, occurrenceId }) => ({ id, occurrenceId })),
      acts: [what].flat(),
      undoKey,
    }),
  );
  const { changed, first } = result;
  const named = nameReminders(changed, first.reminder.title);
  if (changed > 0) announceChange(say(named, result), undoKey, isInView);
  else if (!isInView) showToast({ topic: 'unchanged', text: t('reminders.unchanged') });
  reportFailure(result);
  if (changed === 1 && [what].flat().some((one) => 'when' in one && one.when?.includes('`')))
    askToAllow(first.reminder);
}

/** The core says which acts a row allows. */
export function allows({ acts, readOnly }: ListedReminder, what: RowAct): boolean {
  return !readOnly && acts.includes(what);
}

/** The occurrences of those rows that allow one of these acts. */
export function targetsOf(rows: ListedReminder[], ...acts: RowAct[]): ActTarget[] {
  return rows
    .filter((row) => acts.some((what) => allows(row, what)))
    .map(({ reminder: { id }, occurrenceId }) => ({ id, occurrenceId }));
}

/** Each reminder once, for an act on the whole of it. */
export function remindersOf(rows: ListedReminder[], what: RowAct): Reminder[] {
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

export function postpone(rows: ListedReminder[], when: string, dropsHour?: boolean): Promise<void> {
  return act(
    targetsOf(rows, 'postpone'),
    { type: 'postpone', when, dropsHour, ...reading },
    (what, { changed, first }) => {
      if (first.state === 'someday') return t('reminders.timeRemoved', { what });
      const [row] = rows;
      if (changed === 1 && row?.occurrenceId === WARNING) return t('reminders.warningPutOff', { what });
      // The reminder's row shows the moved occurrence only if no other comes first.
      if (changed > 1 || !first.at || !(first.joined || first.occurrenceId === row?.occurrenceId || !row?.occurrenceId))
        return t('reminders.postponed', { what });
      const text = t('reminders.postponedUntil', { what, time: inWords(first.at, first.allDay) });
      return first.joined ? `${text} · ${t('reminders.joined', { count: first.joined })}` : text;
    },
  );
}

/** What is overdue loses its hour, which was that of another day. */
export function moveToToday(rows: ListedReminder[]): Promise<void> {
  const start = startOfDay(Date.now(), useSettings.getState().zone.name);
  return postpone(
    rows,
    'today',
    rows.every(({ at }) => at === null || Date.parse(at) < start),
  );
}

export function toggleFlag(rows: ListedReminder[]): Promise<void> {
  const reminders = remindersOf(rows, 'edit');
  const flagged = !reminders.every((reminder) => reminder.flagged);
  return act(
    reminders,
    { type: 'flag', flagged },
    (what) => t(flagged ? 'reminders.flagged' : 'reminders.unflagged', { what }),
    true,
  );
}

export function moveToSession(reminders: Pick<Reminder, 'id'>[], session: SessionSummary): Promise<void> {
  return act(reminders, { type: 'move', sessionId: session.id }, (what) =>
    t('reminders.moved', { what, session: titleOf(session) }),
  );
}

export type Edit = Omit<Extract<Act, { type: 'edit' }>, 'type'>;

/** A new time is said in a message, since the row may leave the view with it. */
export function edit({ id }: Reminder, changes: Edit, also: Act[] = []): Promise<void> {
  const isRetimed = changes.when !== undefined || changes.parts !== undefined;
  const say = (what: string, { first }: ActResult): string =>
    isRetimed && first.at
      ? t('reminders.postponedUntil', { what, time: inWords(first.at, first.allDay) })
      : t('reminders.edited', { what });
  return act([{ id }], [{ type: 'edit', ...changes, ...reading }, ...also], say, !isRetimed && also.length === 0);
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

export function showInSession({ reminder, delivery, isResult }: ListedReminder): void {
  if (!reminder.quote && !isResult && findSession(reminder.sessionId)?.layout === 'list')
    return void showReminder(reminder.id);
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

export function askWhen(rows: ListedReminder[], anchor: Element): void {
  const [first, ...others] = rows.filter((row) => mayPostpone(row) || (rows.length === 1 && allows(row, 'edit')));
  if (first) openDialog({ kind: 'when', rows: [first, ...others], anchor });
}

export function askWhere(rows: ListedReminder[], anchor: Element): void {
  const reminders = remindersOf(rows, 'move');
  if (reminders.length > 0) openDialog({ kind: 'reminder-move', reminders, anchor });
}

export function showHistory({ reminder }: ListedReminder): void {
  openDialog({ kind: 'reminder-history', reminder });
}

/** Each with the words that the core reads. */
export function presetsFor(rows: ListedReminder[]): { label: string; when: string }[] {
  const now = Date.now();
  const zone = useSettings.getState().zone.name;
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
  return presets.flatMap(([offered, name, when]) => (offered ? { label: t(`when.presets.${name}`), when } : []));
}

/** For a new reminder. */
export function soonPresets(): { label: string; when: string }[] {
  return [
    { label: t('when.presets.hour'), when: 'in 1 hour' },
    ...presetsFor([]),
    { label: t('message.someday'), when: 'someday' },
  ];
}

/** For a row's menus. A popover opens beside `anchor`. */
export function actionsOn(rows: ListedReminder[], anchor: Element): MenuAction[] {
  const [row] = rows as [ListedReminder];
  const { reminder } = row;
  const isOne = rows.length === 1;
  const switchIt = (type: 'pause' | 'resume', said: 'pausedIt' | 'resumed') => (): Promise<void> =>
    act(remindersOf(rows, type), { type }, (what) => t(`reminders.${said}`, { what }));
  const isElsewhere = reminder.quote !== undefined || reminder.sessionId !== useSessions.getState().selectedId;
  const offers: [RowAct | false, string, () => unknown][] = [
    ['postpone', t('when.ask'), () => askWhen(rows, anchor)],
    ['skip', t('reminders.skip'), () => skip(rows)],
    [
      'edit',
      t(rows.every((one) => one.reminder.flagged) ? 'reminders.unflag' : 'reminders.flag'),
      () => toggleFlag(rows),
    ],
    ['move', t('reminders.move'), () => askWhere(rows, anchor)],
    ['pause', t('reminders.pause'), switchIt('pause', 'pausedIt')],
    ['resume', t('reminders.resume'), switchIt('resume', 'resumed')],
    [isOne && 'runNow', t('reminders.runNow'), () => runNow(reminder)],
    [
      isOne && isElsewhere && 'history',
      t(reminder.quote && !row.isResult ? 'message.show' : 'reminders.open'),
      () => showInSession(row),
    ],
    [isOne && 'history', t('reminders.history'), () => showHistory(row)],
    ['delete', t('reminders.delete'), () => remove(rows)],
  ];
  return offers
    .filter(([what]) => what && rows.some((one) => allows(one, what)))
    .map(([, label, run]) => ({ label, run: () => orReport(Promise.resolve(run())) }));
}
