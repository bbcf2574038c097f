import {
  appended,
  event,
  header,
  jsonl,
  numbered,
  reply,
  resultMessage,
  text,
  turnEnd,
  turnStart,
  USER,
} from './logs.ts';

/** Tries HTML, Pango, Markdown, a terminal, a menu, a template, a calendar and a path, in a reminder title's length. */
export const HOSTILE =
  '../<img src=x onerror=a()><b>&amp;$t(common.save){{x}}![i](//x)\u001b]0;t\u0007\u009b2J\u202e;END:VEVENT';

/** A log with that text wherever a log can have text. */
export function hostileLog(id) {
  const step = { turn: 1, step: 1 };
  const image = { type: 'image', attachment: { attachmentId: HOSTILE, name: HOSTILE, mediaType: 'image/png' } };
  const message = (name, source, ...more) =>
    appended('user/message', { id: name, role: 'user', content: [...text(HOSTILE), ...more], source });
  const drafts = [
    event('session/title', { title: HOSTILE, messageSeqs: [], source: { kind: 'user' } }),
    turnStart(1),
    event('step/start', step),
    message('typed', USER, image),
    message('added', { kind: 'plugin', plugin: HOSTILE }),
    reply('asking', [...text(HOSTILE), { type: 'tool-call', id: 'c1', name: HOSTILE, arguments: HOSTILE }]),
    event('tool/call', { ...step, callId: 'c1', name: HOSTILE, arguments: HOSTILE }),
    appended('tool/result', { ...step, message: resultMessage('result', HOSTILE) }),
    event('step/end', step),
    turnEnd(1, { kind: 'error', error: { code: 'X', message: HOSTILE } }),
  ];
  return jsonl(header(id, { cwd: `/${HOSTILE}` }), numbered(drafts));
}
