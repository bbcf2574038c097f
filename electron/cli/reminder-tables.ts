import { remarksOn } from '../../shared/schedule/remarks.ts';
import { commandToAllow, type Delivery, type HistoryEntry, type Reminder } from '../../shared/schedule/reminder.ts';
import type { LogbookEntry, ReminderView, TodayEntry } from '../../shared/schedule/view.ts';
import { describeDuration, describeRule } from '../../shared/schedule/wording.ts';
import { count, idCell, localTime, styled, type Text, table } from './output.ts';

const STATUS_COLOURS = { active: 'green', paused: 'yellow', ended: 'dim' } as const;
const OUTCOME_COLOURS = { delivered: 'green', missed: 'yellow', skipped: 'dim', failed: 'red' } as const;

function ruleCell(reminder: Reminder): string {
  const { rule, zone, nagSeconds, warnSeconds, alarms, deadline, flagged, offPhone, inNewSession } = reminder;
  const lastCheck = reminder.waiting?.lastCheck;
  return [
    describeRule(rule, zone ?? undefined) + (zone ? ` (${zone})` : ''),
    nagSeconds && `nags every ${describeDuration(nagSeconds)}`,
    warnSeconds && `warns ${describeDuration(warnSeconds)} before`,
    alarms?.length && count(alarms.length, 'warning'),
    deadline && `deadline ${deadline}`,
    flagged && 'flagged',
    reminder.toCheck && `check its time: "${reminder.toCheck}"`,
    reminder.action === 'ask' && (reminder.wakesAgent ? 'wakes its agent' : 'asks the model'),
    reminder.proposed && 'a wake is proposed',
    reminder.unlessResumed && 'unless resumed',
    commandToAllow(reminder) && 'not allowed to run yet',
    lastCheck &&
      `last run ${timeCell(lastCheck.at, false)}: ${lastCheck.said || `status ${lastCheck.status ?? 'none'}`}`,
    offPhone && 'kept off the phone',
    inNewSession && 'each run in a new session',
  ]
    .filter(Boolean)
    .join('; ');
}

function timeCell(at: string | null, allDay: boolean): string {
  return localTime(at).slice(0, allDay ? 10 : 16);
}

/** As its owner sees it, after an act. */
export function describeView({ reminder: { id, title }, state, at, allDay, joined }: ReminderView): Text {
  return table([[idCell(id), state, timeCell(at, allDay), withJoined(title, joined)]], {
    head: ['ID', 'STATE', 'TIME', 'TITLE'],
  });
}

function withJoined(title: string, joined: number | undefined): string {
  return joined ? `${title} (in place of ${count(joined, 'earlier time')}, now skipped)` : title;
}

export function describeToday(entries: TodayEntry[]): Text {
  return table(
    entries.map(({ reminderId, state, at, allDay, title, warnsOf, joined, deadline }) => [
      idCell(reminderId),
      styled(state === 'due' ? 'yellow' : 'dim', warnsOf ? 'warning' : state === 'someday' ? 'deadline' : state),
      timeCell(warnsOf ?? at, allDay),
      withJoined(deadline && state !== 'someday' ? `${title} (deadline ${deadline})` : title, joined),
    ]),
    { empty: 'Nothing is due, and nothing more falls today.' },
  );
}

export function describeLogbook(entries: LogbookEntry[]): Text {
  return table(
    entries.map(({ reminderId, doneAt, title }) => [idCell(reminderId), timeCell(doneAt, false), title]),
    { empty: 'Nothing was marked done in that time.' },
  );
}

export function describeList(reminders: Reminder[]): Text {
  const rows = reminders.map((reminder) =>
    reminder.damaged
      ? [idCell(reminder.id), styled('red', 'damaged'), '-', '-', reminder.title]
      : [
          idCell(reminder.id),
          styled(STATUS_COLOURS[reminder.status], reminder.status),
          reminder.needsNewTime
            ? 'needs a new time (edit --when)'
            : localTime(reminder.nextAt ?? reminder.nagAt ?? null),
          ruleCell(reminder),
          reminder.title,
        ],
  );
  return table(rows, { head: ['ID', 'STATUS', 'NEXT', 'RULE', 'TITLE'], empty: 'No reminders.' });
}

export function describeOne(reminder: Reminder): Text {
  return describeList([reminder]);
}

export function describeHistory(history: HistoryEntry[]): Text {
  const rows = history.map(({ scheduledAt, outcome, late, count, reason, run, doneAt, snoozes, isOverruled }) => [
    localTime(scheduledAt),
    styled(
      OUTCOME_COLOURS[outcome],
      isOverruled
        ? 'replaced'
        : run
          ? `run ${run.state}`
          : late
            ? 'delivered late'
            : doneAt && outcome === 'skipped'
              ? 'done'
              : outcome,
    ),
    String(count),
    timeCell(doneAt, false),
    snoozes.map(({ until }) => timeCell(until, false)).join(', ') || '-',
    reason ??
      (run?.state === 'done'
        ? [run.inputTokens > 0 && `${run.inputTokens + run.outputTokens} tokens`, run.quiet && 'nothing to report']
            .filter(Boolean)
            .join('; ')
        : ''),
  ]);
  return table(rows, {
    head: ['DUE', 'OUTCOME', 'COUNT', 'DONE', 'SNOOZED UNTIL', 'REASON'],
    empty: 'Nothing has been recorded.',
  });
}

export function describeDue(items: Delivery[]): Text {
  return table(
    items.map((item) => [
      idCell(item.reminderId),
      localTime(item.warnsOf ?? item.ringsAt),
      [item.title, ...remarksOn(item)].join('; '),
    ]),
    { empty: 'Nothing is due.' },
  );
}
