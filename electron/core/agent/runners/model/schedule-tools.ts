import { z } from 'zod';
import { actOn } from '../../../../../shared/api/act-on.ts';
import {
  changeFields,
  changeReminder,
  describeForAgent,
  deviceZoneOf,
  extraRingFields,
  reminderFields,
  withExtraRings,
} from '../../../../../shared/api/reminder-tools.ts';
import type { Caller } from '../../../../../shared/api/rpc.ts';
import { DogearError } from '../../../../../shared/errors.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import type { Reminder } from '../../../../../shared/schedule/reminder.ts';
import { describeInstant } from '../../../../../shared/schedule/wording.ts';
import type { ReminderChange } from '../../../../../shared/session/transcript.ts';
import type { Clock } from '../../../base/clock.ts';
import type { Tool, ToolOutput } from './tool.ts';

/** Keeps a model that loops from filling a session with reminders. */
const MOST_ARMED_BY_A_MODEL = 50;

const { id, when, title } = reminderFields;
const details = {
  ...extraRingFields,
  text: z.string().describe('More to show the user or, with ask, your instructions to yourself').optional(),
  ask: z.boolean().describe('True to be woken to do the work then. False only shows it to the user.').optional(),
};

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (args: z.output<z.ZodObject<Shape, z.core.$strict>>, sessionId: string) => Promise<ToolOutput>,
): Tool {
  const schema = z.strictObject(shape);
  const { $schema: _, ...parameters } = z.toJSONSchema(schema);
  return {
    name,
    description,
    parameters,
    async run(args, sessionId) {
      // Models often write null for what they mean to leave out.
      const parsed = schema.safeParse(Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)));
      if (!parsed.success) throw new Error(`Nothing was changed.\n${z.prettifyError(parsed.error)}`);
      return run(parsed.data, sessionId);
    },
  };
}

/** The model's tools. Each sees only its own session's reminders. */
export function scheduleTools(call: Caller, clock: Clock): Tool[] {
  const report = async (change: ReminderChange['change'], reminder: Reminder): Promise<ToolOutput> => {
    const described = describeForAgent(reminder, await deviceZoneOf(call));
    const { id, title, nextAt, status, revision } = reminder;
    const left = { revision, status };
    const reminderChange: ReminderChange = {
      change,
      id,
      title,
      nextAt,
      description: described.rule ?? 'Damaged',
      left,
    };
    return { text: JSON.stringify({ [change]: described }), meta: { reminderChange } };
  };
  const requireOwn = async (reminderId: string, sessionId: string): Promise<void> => {
    if ((await call('reminder.view', { id: reminderId })).reminder.sessionId !== sessionId)
      throw new DogearError('schedule/not-found', worded('reminders.noReminderId', { id: reminderId }));
  };

  return [
    tool(
      'schedule_create',
      'Set a reminder in this session, once or repeating.',
      { when, title, ...details },
      async (args, sessionId) => {
        if ((await call('reminder.list', { sessionId })).length >= MOST_ARMED_BY_A_MODEL) {
          throw new Error(`This session has ${MOST_ARMED_BY_A_MODEL} reminders already. Ask the user to remove some.`);
        }
        // A model's prompts to itself never go to an agent that has tools of its own.
        const kind = args.ask && { wakesAgent: false };
        return report('created', await call('reminder.add', { ...withExtraRings(args), ...kind, sessionId }));
      },
    ),
    tool('schedule_list', "List this session's reminders, and get the current time.", {}, async (_, sessionId) => {
      const zone = await deviceZoneOf(call);
      const listed = (await call('reminder.list', { sessionId, all: true })).filter(({ status }) => status !== 'ended');
      const reminders = listed.map((reminder) => describeForAgent(reminder, zone));
      return { text: JSON.stringify({ now: describeInstant(clock.now(), zone), reminders }) };
    }),
    tool(
      'schedule_update',
      'Change a reminder of this session. Give only what changes.',
      { ...changeFields, ...details },
      async (args, sessionId) => {
        await requireOwn(args.id, sessionId);
        return report('updated', await changeReminder(call, 'model', withExtraRings(args)));
      },
    ),
    tool('schedule_delete', 'Delete a reminder of this session.', { id }, async (args, sessionId) => {
      await requireOwn(args.id, sessionId);
      return report('deleted', (await actOn(call, args, { type: 'delete' })).reminder);
    }),
  ];
}
