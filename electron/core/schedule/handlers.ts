import type { Handlers } from '../../../shared/api/calls.ts';
import type { scheduleCalls } from '../../../shared/api/schedule-calls.ts';
import { byPlace, commandToAllow, needsReview } from '../../../shared/schedule/reminder.ts';
import { gatherWithPauses } from '../base/pausing.ts';
import { Acts } from './commands/acts.ts';
import { add, snoozeSession } from './commands/adding.ts';
import { execute, notFound, requireReminder, requireRevision } from './commands/execute.ts';
import { preview } from './commands/previews.ts';
import { listStopped } from './commands/removal.ts';
import { addLines, addSentence, splitSentence } from './commands/sentences.ts';
import type { ScheduleContext } from './context.ts';
import { agendaDays, agendaTimes } from './views/agenda.ts';
import { dueList, history, viewOfOne, viewsOf } from './views/rows.ts';
import { firstOfToday, logbook, today } from './views/today.ts';
import { commandFolder } from './waits/checker.ts';

export function scheduleHandlers(context: ScheduleContext): Handlers<keyof typeof scheduleCalls> {
  const { sessions, rows } = context;
  const acts = new Acts(context);
  return {
    'workspace.firstScreen': () => {
      const first = sessions.firstScreen();
      // A snooze takes its session out of the sidebar. The rows of lists follow with all the others.
      const snoozes = first.flatMap(({ id, layout }) => (layout === 'list' ? [] : rows.list({ sessionId: id })));
      return { sessions: first, views: viewsOf(context, snoozes), today: firstOfToday(context) };
    },
    'session.snooze': (request) => snoozeSession(context, request),
    'reminder.add': (request) => add(context, request),
    'reminder.act': (request) => acts.act(request),
    'reminder.commandToAllow': ({ id }) => {
      const reminder = requireReminder(context, id);
      const command = commandToAllow(reminder);
      return command
        ? { command, folder: commandFolder(context, reminder.sessionId), revision: reminder.revision }
        : null;
    },
    'reminder.allowCommand': ({ id, revision }) =>
      context.queue.change((transaction) => {
        const reminder = requireReminder(context, id);
        requireRevision(reminder, revision);
        return execute(context, transaction, reminder, { type: 'allowCommand' }).after;
      }),
    'reminder.undo': ({ undoKey }) => acts.undo(undoKey),
    'reminder.preview': (request) => preview(context, request),
    'reminder.view': ({ id }) => viewOfOne(context, requireReminder(context, id)),
    'reminder.views': ({ after, limit }) => viewsOf(context, rows.page(after, limit)),
    'reminder.list': async ({ inListOrder, ...filter }) => {
      const session = filter.sessionId === undefined ? undefined : sessions.require(filter.sessionId);
      const reminders = await gatherWithPauses(rows.each(filter));
      return inListOrder && session?.layout === 'list' ? reminders.sort(byPlace) : reminders;
    },
    'reminder.toReview': () => rows.maybeToReview().filter(needsReview),
    'reminder.upcoming': ({ most }) => rows.due(Number.MAX_SAFE_INTEGER, most).filter(({ nextAt }) => nextAt !== null),
    'reminder.listStopped': (request) => listStopped(context, request),
    'reminder.history': (request) => {
      if (!rows.find(request.id) && !rows.findRemoved(request.id)) throw notFound(request.id);
      return history(context, request);
    },
    'capture.split': (request) => splitSentence(context, request),
    'capture.add': (request) => addSentence(context, request),
    'capture.addLines': (request) => addLines(context, request),
    'agenda.days': ({ from, days }) => agendaDays(context, from, days),
    'agenda.times': ({ from, days, ids }) => agendaTimes(context, from, days, ids),
    'agenda.today': () => today(context),
    'agenda.logbook': (request) => logbook(context, request),
    'due.list': (request) => dueList(context, request),
  };
}
