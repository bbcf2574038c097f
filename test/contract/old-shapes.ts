import {
  appended,
  event,
  MODEL,
  replacing,
  resultMessage,
  said,
  text,
  turnEnd,
  turnStart,
  USER,
  userMessage,
} from '../support/logs.ts';

// Every case sits inside turn 1, which starts at event 0, so its own events are numbered from 1.
const L = (seq) => `legacy-message:s1:${seq}`;
const ending = (stored, view = stored) => ({ stored: [turnEnd(1, stored)], view: [turnEnd(1, view)] });
const unchanged = (...events) => ({ stored: events, view: events });
const becomes = (stored, view) => ({ stored: [stored], view: [view] });
const failure = { message: 'slow down', code: 'RATE', status: 429, providerRetryAfterMs: 10, requestId: 'r' };
const at = { turn: 1, step: 1 };

export const oldResult = (words, extra = { surfaceOp: 'append' }) =>
  event('tool/result', { ...at, callId: 'c1', content: text(words), isError: false, meta: { n: 1 } }, extra);
const newResult = (id, words, extra = { surfaceOp: 'append' }) =>
  event('tool/result', { ...at, meta: { n: 1 }, message: resultMessage(id, words) }, extra);
const oldNote = (words, extra = {}) => appended('user/message', { content: text(words), source: USER }, extra);

export const OLD_SHAPES = {
  'a turn start with a trigger': {
    stored: [turnEnd(1), event('turn/start', { turn: 2, trigger: { kind: 'retry', more: 1 } })],
    view: [turnEnd(1), turnStart(2)],
  },
  'wrapped steering': becomes(appended('steering/message', { turn: 1, message: userMessage('m') }), said('m')),
  'wrapped steering with no identity': becomes(
    appended('steering/message', { turn: 1, message: { content: text('hi'), source: USER } }),
    said(L(1), 'hi'),
  ),
  'flat steering': becomes(
    appended('steering/message', { turn: 1, content: text('hi'), source: USER }),
    said(L(1), 'hi'),
  ),
  'a bare abort': ending({ kind: 'aborted' }, { kind: 'aborted', reason: { kind: 'legacy' } }),
  'a disposed turn': ending({ kind: 'disposed' }, { kind: 'aborted', reason: { kind: 'disposed' } }),
  'an abort with a sentence for its cause': ending({ kind: 'aborted', reason: 'user pressed Esc' }),
  'an error with a failure': ending({ kind: 'error', step: 1, failure }, { kind: 'error', error: failure }),
  'an error with a message and code': ending(
    { kind: 'error', step: 0, message: 'm', code: 'X' },
    { kind: 'error', error: { message: 'm', code: 'X' } },
  ),
  'an error with a message alone': ending(
    { kind: 'error', step: 0, message: 'm' },
    { kind: 'error', error: { message: 'm', code: 'UNKNOWN' } },
  ),
  'an ending of an unknown kind': ending({ kind: 'rejected', why: 'hook' }),
  'a user message with no identity': becomes(oldNote('hi'), said(L(1), 'hi')),
  'a reply with no identity': becomes(
    appended('assistant/message', { ...at, content: text('hi'), provenance: MODEL, usage: { inputTokens: 1 } }),
    appended('assistant/message', {
      ...at,
      usage: { inputTokens: 1 },
      message: { id: L(1), role: 'assistant', content: text('hi'), source: { ...MODEL, kind: 'model' } },
    }),
  ),
  'a tool result with no identity': becomes(oldResult('out'), newResult(L(1), 'out')),
  'a chain of replaced tool results': {
    stored: [oldResult('long'), said('between'), oldResult('short', replacing(1)), oldResult('s', replacing(3))],
    view: [
      newResult(L(1), 'long'),
      said('between'),
      newResult(L(1), 'short', replacing(1)),
      newResult(L(1), 's', replacing(3)),
    ],
  },
  'an old replacement of an identified result': {
    stored: [newResult('r', 'long'), oldResult('short', replacing(1))],
    view: [newResult('r', 'long'), newResult('r', 'short', replacing(1))],
  },
  'a replacing user message': {
    stored: [oldNote('long'), oldNote('summary', replacing(1))],
    view: [said(L(1), 'long'), appended('user/message', userMessage(L(2), 'summary'), replacing(1))],
  },
  'compaction under its old names': {
    stored: ['start', 'summary', 'end'].map((name) => event(`compact/${name}`, { turn: 1, name })),
    view: ['start', 'summary', 'end'].map((name) => event(`compaction/${name}`, { turn: 1, name })),
  },
  'an old compaction marked ignorable': unchanged(event('compact/start', { turn: 1 }, { ignorable: true })),
  'an experimental inbox payload': unchanged(event('agent/inbox/spliced', { list: 'queue', items: [] })),
};

const corrupt = (...stored) => ({ stored, code: 'log/corrupt' });
const unsupported = (...stored) => ({ stored, code: 'log/unsupported' });
const badEnding = (reason) => corrupt(turnEnd(1, reason));

export const NEAR_MISSES = {
  'a trigger with an empty kind': corrupt(event('turn/start', { turn: 2, trigger: { kind: '' } })),
  'a trigger that is a string': corrupt(event('turn/start', { turn: 2, trigger: 'message' })),
  'a trigger beside another key': corrupt(event('turn/start', { turn: 2, trigger: { kind: 'retry' }, x: 1 })),
  'a trigger on turn 0': corrupt(event('turn/start', { turn: 0, trigger: { kind: 'retry' } })),
  'steering with another key': corrupt(appended('steering/message', { turn: 1, message: userMessage('m'), x: 1 })),
  'steering with no turn': corrupt(appended('steering/message', { message: userMessage('m') })),
  'steering with no source': corrupt(appended('steering/message', { turn: 1, content: text('hi') })),
  'an abort with another key': badEnding({ kind: 'aborted', by: 'user' }),
  'a disposed turn with another key': badEnding({ kind: 'disposed', reason: 'quit' }),
  'a completed turn with another key': badEnding({ kind: 'completed', steps: 1 }),
  'an error with no step': badEnding({ kind: 'error', message: 'm' }),
  'an error in both old forms': badEnding({ kind: 'error', step: 1, failure, message: 'm' }),
  'an error whose code is a number': badEnding({ kind: 'error', step: 1, message: 'm', code: 5 }),
  'a failure with another key': badEnding({ kind: 'error', step: 1, failure: { ...failure, stack: '' } }),
  'a failure with no code': badEnding({ kind: 'error', step: 1, failure: { message: 'm' } }),
  'a turn end with another key': corrupt(event('turn/end', { turn: 1, reason: { kind: 'completed' }, x: 1 })),
  'a user message with a role but no id': corrupt(
    appended('user/message', { role: 'user', content: [], source: USER }),
  ),
  'an old reply with no provenance': corrupt(appended('assistant/message', { ...at, content: [] })),
  'an old reply with no model': corrupt(appended('assistant/message', { ...at, content: [], provenance: {} })),
  'an old tool result with no isError': corrupt(appended('tool/result', { ...at, callId: 'c1', content: [] })),
  'an old replacement of what is no message': corrupt(oldResult('short', replacing(0))),
  'a retired type, even if ignorable': corrupt(event('mode/set', {}, { ignorable: true })),
  'a request header with the retired reason': corrupt(
    event('request/header', { header: { config: MODEL }, reason: 'fallback' }),
  ),
  'an old type that has no projection': unsupported(event('context/message', {})),
  'a compact type that never existed': unsupported(event('compact/prune', {})),
  'an unknown type before a bad message': corrupt(event('new/thing', {}), appended('user/message', {})),
};
