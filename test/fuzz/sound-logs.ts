import { packEvents } from '../../electron/core/persistence/packed-rows.ts';
import { NEAR_MISSES, OLD_SHAPES } from '../contract/old-shapes.ts';
import {
  appended,
  crashedTurn,
  event,
  header,
  MODEL,
  numbered,
  resultMessage,
  text,
  turnEnd,
  turnStart,
  userMessage,
  wholeTurn,
} from '../support/logs.ts';

const chunk = (fields) => event('assistant/chunk', { turn: 1, step: 1, chunk: { index: 0, ...fields } });
const thrice = (draft) => [draft, draft, draft];
export const STREAM = [
  ...thrice(chunk({ type: 'reasoning-delta', text: 'hm' })),
  ...thrice(chunk({ type: 'text-delta', text: '好' })),
  ...thrice(chunk({ type: 'tool-call-delta', id: 'c1', name: 'read', argumentsDelta: '{' })),
];

const fromSchedule = (id, words, more) =>
  appended('user/message', { ...userMessage(id, words), source: { kind: 'plugin', plugin: 'schedule', ...more } });
const scheduledAt = '2027-03-01T09:00:00.000Z';
const AROUND_TURNS = [
  event('session/title', { title: 'Flat', messageSeqs: [], source: { kind: 'user' } }),
  event('request/header', { header: { config: MODEL, system: 'Be brief', tools: [] }, reason: 'initial' }),
  event('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: [userMessage('queued')] }),
  event('schedule/change', {
    version: 1,
    operation: 'create',
    schedule: { id: 'r1', kind: 'at', prompt: 'Call', scheduledAt },
  }),
  event('schedule/change', {
    version: 1,
    operation: 'create',
    schedule: { id: 'r2', kind: 'every', prompt: 'Look', everySeconds: 600, scheduledAt },
  }),
  event('schedule/change', { version: 1, operation: 'dispatch', id: 'r2', acceptedAt: scheduledAt }),
  fromSchedule('ours', 'Call', { reminder: { id: 'r', title: 'Call', scheduledAt, missed: 0 } }),
  fromSchedule('theirs', `reminder_prompt_json: "Call"\noccurrence_at: ${scheduledAt}`),
  appended('user/message', {
    ...userMessage('picture'),
    content: [{ type: 'image', attachment: { attachmentId: 'sha256:00', mediaType: 'image/png' } }],
  }),
];
const result = (more) => event('tool/result', { turn: 1, step: 1, message: resultMessage('r', 'Read') }, more);

const BODIES = [
  [...wholeTurn(1), ...wholeTurn(2)],
  AROUND_TURNS,
  AROUND_TURNS,
  [...crashedTurn(), ...STREAM],
  [
    ...crashedTurn(),
    result({ surfaceOp: 'append', sourceEventSeqs: [[2, 3]] }),
    event('step/end', { turn: 1, step: 1 }),
    turnEnd(1),
  ],
];
const IN_TODAYS_FORMAT = [
  turnStart(1),
  appended('system/message', { message: { id: 'system', role: 'system', content: text('Be brief') } }),
  appended('user/message', userMessage('u')),
  appended('tool/result', {
    turn: 1,
    step: 1,
    message: { id: 't', role: 'tool', toolCallId: 'c1', content: text('Read'), source: { kind: 'tool', callId: 'c1' } },
  }),
  event('user/message', userMessage('summary'), {
    surfaceOp: { op: 'replace', startSeq: 2, endSeq: 3 },
    sourceEventSeqs: [2, 3],
  }),
  turnStart(2),
];
const OLD_BODIES = Object.values({ ...OLD_SHAPES, ...NEAR_MISSES }).map(({ stored }) => [turnStart(1), ...stored]);

/** The lines of a log to start from, as values: in today's shapes, in old ones, or of a later generation. */
export function recordsOfALog({ oneIn, pick }, id) {
  if (oneIn(6))
    return [
      { type: 'session', ...header(id, { version: pick([1, 2, 3, 4]), isSeeded: false }) },
      ...numbered(IN_TODAYS_FORMAT),
    ];
  const head = header(id, oneIn(3) ? { cwd: '/home/me', parentSession: 'parent', seedLength: 1 } : {});
  return [{ type: 'session', ...head }, ...packEvents(numbered(pick(oneIn(3) ? OLD_BODIES : BODIES)))];
}
