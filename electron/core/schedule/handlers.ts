import type { Handlers } from '../../../shared/api/calls.ts';
import type { scheduleCalls } from '../../../shared/api/schedule-calls.ts';
import { Acts } from './commands/acts.ts';
import { Editing } from './commands/editing.ts';
import { Reminders } from './commands/reminders.ts';
import { UndoLog } from './commands/undo.ts';
import type { ScheduleContext } from './context.ts';
import { agendaDays, agendaTimes } from './views/agenda.ts';
import { firstOfToday, logbook, today } from './views/today.ts';
import { viewsOf } from './views/view.ts';

export function scheduleHandlers(context: ScheduleContext): Handlers<keyof typeof scheduleCalls> {
  const { sessions, rows, rings } = context;
  const undoLog = new UndoLog();
  const reminders = new Reminders(context);
  const editing = new Editing(context, undoLog);
  const acts = new Acts(context, undoLog);
  return {
    'workspace.firstScreen': () => {
      const first = sessions.firstScreen();
      return { sessions: first, reminders: first.flatMap(({ id }) => rows.list({ sessionId: id })) };
    },
    'agenda.first': () => firstOfToday(context),
    'session.snooze': (request) => reminders.snoozeSession(request),

    'reminder.view': ({ id }) => reminders.view(id),
    'reminder.views': ({ after, limit }) => {
      const page = rows.page(after, limit);
      return { reminders: page, views: viewsOf(context, page) };
    },
    'reminder.act': (request) => acts.act(request),
    'reminder.undo': ({ undoKey }) => acts.undo(undoKey),
    'reminder.preview': (request) => editing.preview(request),
    'reminder.add': (request) => editing.add(request),
    'reminder.update': (request) => editing.update(request),
    'reminder.get': ({ id }) => reminders.get(id),
    'reminder.list': (filter) => reminders.list(filter),
    'reminder.page': ({ after, limit }) => rows.page(after, limit),
    'reminder.upcoming': ({ most }) => reminders.upcoming(most),
    'reminder.listStopped': (request) => reminders.listStopped(request),
    'reminder.pause': ({ id }) => reminders.pause(id),
    'reminder.resume': ({ id, by }) => reminders.resume(id, by),
    'reminder.skip': ({ id }) => reminders.skip(id),
    'reminder.runNow': ({ id }) => reminders.runNow(id),
    'reminder.snooze': (request) => reminders.snooze(request),
    'reminder.postpone': (request) => reminders.postpone(request),
    'reminder.done': (request) => reminders.done(request),
    'reminder.reopen': ({ id, by }) => reminders.reopen(id, by),
    'reminder.move': ({ id, sessionId, by }) => reminders.move(id, sessionId, by),
    'reminder.delete': ({ id }) => reminders.delete(id),
    'reminder.undelete': ({ id }) => reminders.undelete(id),
    'reminder.history': (request) => reminders.history(request),

    'capture.split': (request) => editing.split(request),
    'capture.preview': (request) => editing.previewCapture(request),
    'capture.add': (request) => editing.capture(request),
    'agenda.days': ({ from, days }) => agendaDays(context, from, days),
    'agenda.times': ({ from, days, ids }) => agendaTimes(context, from, days, ids),
    'agenda.today': () => today(context),
    'agenda.logbook': ({ days, limit = Number.MAX_SAFE_INTEGER }) => logbook(context, days, limit),
    'due.list': ({ unannounced }) => (unannounced ? rings.unannounced() : rings.due()),
  };
}
