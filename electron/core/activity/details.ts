// What is asked, or what went wrong, in a line.

import { parsedJson, pick } from '../../../shared/json.ts';
import { stringAt } from '../../../shared/session/content.ts';
import { describeCall } from '../../../shared/session/tool-call.ts';
import { excerpt } from '../../../shared/text.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { LONGEST_DETAIL } from './evidence.ts';

export function detailOfCall(name: string, args: string): string {
  const given = parsedJson(args);
  const questions = pick(given, 'questions');
  const asked = Array.isArray(questions) ? questions.map((one) => stringAt(one, 'question')).join(' ') : '';
  const { kind, line } = describeCall(name, args);
  const call = kind === 'command' || !line ? line || name : `${name} ${line}`;
  return excerpt(asked.trim() || stringAt(given, 'plan').replace(/^#+ */gm, '') || call, LONGEST_DETAIL).toWellFormed();
}

/** `seq` is that of a call, or of a turn's end. Empty if the log is damaged there. */
export function detailAt(logs: PersistenceCoordinator, sessionId: string, seq: number): string {
  try {
    const [event] = logs.readFrom(sessionId, seq, seq + 1).events;
    if (event?.type === 'tool/call')
      return detailOfCall(stringAt(event.data, 'name'), stringAt(event.data, 'arguments'));
    return excerpt(stringAt(event?.data, 'reason', 'error', 'message'), LONGEST_DETAIL).toWellFormed();
  } catch {
    return '';
  }
}
