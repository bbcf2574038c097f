import { z } from 'zod';
import { actOn } from '../../../shared/api/act-on.ts';
import {
  changeFields,
  changeReminder,
  describeForAgent,
  deviceZoneOf,
  extraRingFields,
  reminderFields,
  withExtraRings,
} from '../../../shared/api/reminder-tools.ts';
import { toIso } from '../../../shared/instants.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { cluesOfToolCall } from '../calling-agent.ts';
import { firingWarning } from '../reach-core.ts';
import { addTool, limit, session, type ToolContext } from './tool.ts';

const { id, when, title } = reminderFields;
const details = {
  ...extraRingFields,
  text: z.string().optional().describe('More to show the user when it is due'),
  command: z
    .string()
    .optional()
    .describe(
      'With when: "when it passes". One line of shell, run in the session’s folder until it ends with status 0.',
    ),
  every: z.string().optional().describe('How often that command runs: "2m" by default, and at least "1m"'),
  giveUp: z
    .string()
    .optional()
    .describe('How long it waits for something before it says that it gave up: "7d" by default'),
  unlessResumed: z.boolean().optional().describe('Skip a timed one if the user has typed in its session by then'),
  zone: z.string().optional().describe('An IANA time zone to keep to. By default it follows the device.'),
  lateLimit: z.string().optional().describe('Such as "30m": any later than this, it is recorded as missed instead'),
};

export function addReminderTools(context: ToolContext): void {
  const { call, reach, dataDir, locale } = context;

  const report = async (reminder: Reminder): Promise<object> => ({
    reminder: describeForAgent(reminder, await deviceZoneOf(call)),
    warning: await firingWarning(dataDir),
  });

  addTool(
    context,
    'create_reminder',
    {
      description:
        'Set a reminder for the user, once or repeating. It is stored, and outlives this conversation. It notifies the user. With "wake", it also proposes to wake you.',
      takes: {
        when,
        title,
        ...details,
        wake: z
          .boolean()
          .optional()
          .describe(
            'For work that you are to go on with later, as in "check the build in 20 minutes and carry on". Once the user approves, you are resumed in this session with the title and text as your prompt.',
          ),
        messageId: z
          .string()
          .optional()
          .describe(
            'The message of that session that it is about, as search_sessions gives it. The reminder quotes it and leads back to it.',
          ),
        session: session.optional().describe('Where it lands: an id or exact title. By default this very session.'),
      },
      effect: 'adds',
    },
    async ({ session: name, wake: ask, ...request }, meta) => {
      const place = name
        ? { sessionId: await reach.findSession(name) }
        : await call('source.findCaller', cluesOfToolCall(meta, ['create_reminder', request.title]));
      const about = request.messageId === undefined ? place : { sessionId: place?.sessionId };
      return report(await call('reminder.add', { ...withExtraRings(request), ...about, ask, by: 'agent', locale }));
    },
  );
  addTool(
    context,
    'list_reminders',
    {
      description: 'List the active reminders, soonest first, and get the current time.',
      takes: { session: session.optional(), all: z.boolean().optional().describe('Paused and ended ones too'), limit },
      effect: 'reads',
    },
    async ({ session: name, all, limit: most }) => {
      const sessionId = name && (await reach.findSession(name));
      const reminders = await reach.reminders(await call('reminder.list', { sessionId, all }));
      const zone = await deviceZoneOf(call);
      const listed = reminders.slice(0, most).map((reminder) => describeForAgent(reminder, zone));
      return {
        now: toIso(Date.now()),
        zone,
        total: reminders.length,
        reminders: listed,
        warning: await firingWarning(dataDir),
      };
    },
  );
  addTool(
    context,
    'update_reminder',
    {
      description:
        'Change, pause, resume, move or finish a reminder. Give only what changes. One that asks the user’s model can only be paused and resumed; one that has woken you can also be finished for good, with "done".',
      takes: {
        ...changeFields,
        ...details,
        session: session.optional().describe('Move it to this session'),
      },
      effect: 'changes',
    },
    async ({ session: name, ...change }, meta) => {
      const sessionId = name && (await reach.findSession(name));
      const mayHaveWoken = change.done && (await call('reminder.view', { id: change.id })).reminder.wakesAgent;
      const caller = mayHaveWoken ? await call('source.findCaller', cluesOfToolCall(meta, [change.id])) : null;
      return report(
        await changeReminder(call, 'agent', { ...withExtraRings(change), sessionId, from: caller?.sessionId, locale }),
      );
    },
  );
  addTool(
    context,
    'delete_reminder',
    { description: 'Delete a reminder.', takes: { id }, effect: 'changes' },
    async (target) => ({
      deleted: describeForAgent((await actOn(call, target, { type: 'delete' })).reminder, await deviceZoneOf(call)),
    }),
  );
}
