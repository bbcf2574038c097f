import { z } from 'zod';
import { hasCode } from '../../../shared/errors.ts';
import type { ScheduleItem } from '../../../shared/schedule/reminder.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import type { ActivityItem, ArchiveRefusal, SessionActivity } from '../../../shared/workspace.ts';
import { CommandError } from '../command-error.ts';
import { forAgent } from './reading-tools.ts';
import { addTool, session, type ToolContext } from './tool.ts';

const ASK_THE_USER =
  'Show the user this list. Only if they agree, call again with "stop" set to the ids of these items.';

function inWords(sessions: SessionActivity[]): object[] {
  const worded = (item: ActivityItem): object => {
    const { rule, zone } = item as Partial<ScheduleItem>;
    return rule ? { ...item, rule: describeRule(rule, zone ?? undefined) } : item;
  };
  return sessions.map(({ sessionId, activity }) => ({
    sessionId,
    activity: activity.map((family) => ({ ...family, items: family.items.map(worded) })),
  }));
}

export function addSessionTools(context: ToolContext): void {
  const { call, reach } = context;
  addTool(
    context,
    'create_session',
    {
      description: 'Start a session, to keep one topic’s reminders together.',
      takes: { title: z.string() },
      effect: 'adds',
    },
    async (request) => ({ session: forAgent(await call('session.create', request)) }),
  );
  addTool(
    context,
    'archive_session',
    {
      description: `Put a session away. If that would delete reminders or stop work, it is refused with the list. ${ASK_THE_USER}`,
      takes: {
        session,
        stop: z.array(z.string()).optional().describe('The ids of the items that the user agreed to stop'),
      },
      effect: 'changes',
    },
    async ({ session: name, stop }) => {
      try {
        const { archived, stopped, stillRunning } = await call('workspace.archive', {
          sessionIds: [await reach.findSession(name)],
          stop,
        });
        return { archived: archived.map(forAgent), stopped: inWords(stopped), stillRunning };
      } catch (error) {
        if (!hasCode(error, 'workspace/session-active')) throw error;
        const sessions = inWords((error.details as ArchiveRefusal).sessions);
        throw new CommandError(error.code, `${error.message} ${ASK_THE_USER}`, { details: { sessions } });
      }
    },
  );
  addTool(
    context,
    'restore_session',
    {
      description: 'Bring an archived session back.',
      takes: { session, withReminders: z.boolean().optional().describe('Also the reminders that archiving deleted') },
      effect: 'adds',
    },
    async ({ session: name, withReminders }) => {
      const sessionIds = [await reach.findSession(name, true)];
      const { restored, broughtBack } = await call('workspace.restore', {
        sessionIds,
        withStopped: withReminders,
        by: 'agent',
      });
      return { restored: restored.map(forAgent), broughtBack: inWords(broughtBack) };
    },
  );
}
