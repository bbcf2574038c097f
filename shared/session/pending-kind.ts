import { pick } from '../json.ts';
import type { Message } from './events.ts';

/** A `note` or a `notice` (a reminder for the user) only joins the log. A `prompt` or a `run` wants an answer. */
export type PendingKind = 'prompt' | 'run' | 'note' | 'notice' | 'context';

export function pendingKindOf({ source }: Message): PendingKind {
  if (pick(source, 'kind') === 'user') return source.note === true ? 'note' : 'prompt';
  const reminder = pick(source, 'reminder');
  if (reminder === undefined) return 'context';
  return pick(reminder, 'asks') === true ? 'run' : 'notice';
}
