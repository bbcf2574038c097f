import { z } from 'zod';
import type { Need } from '../session/activity.ts';
import { id } from './arguments.ts';
import { takes } from './call.ts';

export const activityCalls = {
  /** The one that has stood longest first. */
  'needs.list': takes({}, { page: true, long: true }).gives<Need[]>(),
  /** The open sessions whose agent or model is working, without subagents. */
  'activity.working': takes({}).gives<Need[]>(),
  /** Whether a terminal is seen to have the session open. */
  'activity.isHeld': takes({ sessionId: id }, { page: true }).gives<boolean>(),
  /** Until the session next needs the user. With `undo`, it is back. */
  'needs.dismiss': takes({ sessionId: id, undo: z.boolean().optional() }, { page: true }).gives<null>(),
};
