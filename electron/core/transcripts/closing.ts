import { pick } from '../../../shared/json.ts';
import { textOf } from '../../../shared/session/content.ts';
import { messageIn, type SessionEvent, type TurnEndReason } from '../../../shared/session/events.ts';
import { crashClosers } from '../persistence/crash-repair.ts';

/** Dogear ended the source's turn here, for the reason in it. */
export const TURN_CLOSED = 'dogear/turn-closed';

/** What ends a turn that the source has left open, as a reading would end it. No result is made up for a call. */
export function closingEvents(turn: SessionEvent[], reason: TurnEndReason | undefined): SessionEvent[] {
  const closers = crashClosers(turn);
  const last = turn.findLast((event) => messageIn(event) && pick(event.data, 'source', 'kind') !== 'plugin');
  const endsInWords = last?.type === 'assistant/message' && textOf(messageIn(last)?.content) !== '';
  const implied = { kind: endsInWords && !closers.some(messageIn) ? 'completed' : 'interrupted' };
  const { seq, time } = turn.at(-1) as SessionEvent;
  const mark = reason ? [{ type: TURN_CLOSED, time, data: { reason }, ignorable: true as const }] : [];
  const ends = closers.flatMap(({ type, data }) => {
    if (type === 'turn/end') return { type, time, data: { turn: pick(data, 'turn'), reason: reason ?? implied } };
    return type === 'step/end' ? { type, time, data } : [];
  });
  return [...mark, ...ends].map((event, index) => ({ ...event, seq: seq + 1 + index }));
}
