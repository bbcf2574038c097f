import { z } from 'zod';
import type { ChangedVersion, ReplySoFar, SessionWork, TurnResult, Withdrawn } from '../agent/work.ts';
import { LONGEST_NOTE } from '../limits.ts';
import { attachments, id, position, text } from './arguments.ts';
import { takes } from './call.ts';

export const agentCalls = {
  /** With no model connected it stores a note. With `wait`, it answers when the prompt's turn has ended. */
  'session.send': takes(
    {
      sessionId: id,
      text: text('message', LONGEST_NOTE),
      attachments,
      messageId: z.uuid().optional(),
      steer: z.boolean().optional(),
      wait: z.boolean().optional(),
    },
    { page: true, long: true, usesModel: true },
  ).gives<{ sessionId: string; messageId: string; asked: boolean; result?: TurnResult }>(),
  /**
   * Sends again the prompt at `seq`, or the one that the reply there answers; with `text`, in other words.
   * That prompt and the turns after it are kept as an earlier version.
   */
  'session.resend': takes(
    { sessionId: id, seq: position, text: text('message', LONGEST_NOTE).optional(), wait: z.boolean().optional() },
    { page: true, long: true, usesModel: true },
  ).gives<{ sessionId: string; messageId: string; asked: boolean; result?: TurnResult } & ChangedVersion>(),
  /** Goes back to the earlier version that holds the message at `seq`. */
  'session.chooseVersion': takes({ sessionId: id, seq: position }, { page: true, long: true }).gives<ChangedVersion>(),
  /** Ends the turn, and gives back the queued prompts. With `messageId`, it stops only what that message started. */
  'session.stop': takes({ sessionId: id, messageId: id.optional() }, { page: true }).gives<{
    withdrawn: Withdrawn[];
  }>(),
  'session.withdraw': takes({ sessionId: id, messageId: id }, { page: true }).gives<Withdrawn>(),
  /** Lets a prompt that came with an imported log run. */
  'session.release': takes(
    { sessionId: id, messageId: id, wait: z.boolean().optional() },
    { page: true, long: true, usesModel: true },
  ).gives<null>(),
  'session.retry': takes(
    { sessionId: id, wait: z.boolean().optional() },
    { page: true, long: true, usesModel: true },
  ).gives<null>(),
  /** Runs what is queued in a session, and answers when nothing more can start. */
  'session.settle': takes({ sessionId: id }, { long: true, usesModel: true }).gives<SessionWork>(),
  'session.replySoFar': takes({ sessionId: id }, { page: true }).gives<ReplySoFar | null>(),
  'work.list': takes({}, { page: true }).gives<SessionWork[]>(),
  'approval.answer': takes({ id, answer: z.enum(['once', 'always', 'deny']) }, { page: true }).gives<null>(),
};
