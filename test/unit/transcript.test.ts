import { expect, test } from 'vitest';
import { reminderMessage } from '../../shared/session/reminder-message.ts';
import { foldTranscript } from '../../shared/session/transcript.ts';
import { appended, numbered, replacing, reply, said, text, turnEnd, userMessage } from '../support/logs.ts';

const injected = (source, words) => appended('user/message', { ...userMessage('m', words), source });
const fold = (...drafts) => foldTranscript(numbered(drafts));

test('what a person typed is theirs, other context is labelled, and a replacement erases nothing', () => {
  expect(
    fold(
      said('Hello'),
      injected({ kind: 'plugin', plugin: 'file-watch' }, 'Changed'),
      injected({ kind: 'subagent-report' }, 'Done'),
      appended('user/message', userMessage('Summary'), replacing(0)),
    ),
  ).toMatchObject([
    { kind: 'person', parts: [{ text: 'Hello' }] },
    { kind: 'context', origin: 'file watch', parts: [{ text: 'Changed' }] },
    { kind: 'context', origin: 'subagent report' },
  ]);
});

test("a reminder is a card, dsh's too", () => {
  const card = { title: 'Rent', text: '\nRent is due', scheduledAt: '2027-02-01T08:00:00.000Z', missed: 2 };
  const source = { kind: 'plugin', plugin: 'schedule' };
  expect(
    fold(
      appended('user/message', reminderMessage('m', 'r', card)),
      injected(source, 'occurrence_at: 2026-08-01T10:00:00.000Z\nreminder_prompt_json: "Water\\nplants"'),
      injected(source, 'reminders_json: [{"reminder_prompt":"A"},{"reminder_prompt":"B"}]'),
      injected(source, 'reminders_json: nonsense'),
    ).map(({ cards }) => cards),
  ).toMatchObject([
    [card],
    [{ text: 'Water\nplants', scheduledAt: '2026-08-01T10:00:00.000Z' }],
    [{ text: 'A' }, { text: 'B' }],
    [{ text: 'reminders_json: nonsense' }],
  ]);
});

test('each ending keeps its cause', () => {
  expect(
    fold(
      turnEnd(1, { kind: 'aborted', reason: { kind: 'legacy' } }),
      turnEnd(2, { kind: 'aborted', reason: 'Esc' }),
      turnEnd(3, { kind: 'error', error: { message: 'No credit', code: 'X' } }),
    ).map(({ outcome }) => outcome),
  ).toMatchObject([{ cause: 'legacy' }, { cause: '', detail: 'Esc' }, { kind: 'error', detail: 'No credit' }]);
});

test('unchecked content of any shape folds without a fault, and huge text is cut with a count', () => {
  const [item] = fold(reply('a', [5, { type: 'text', text: {} }, { type: 'hologram' }, ...text('x'.repeat(200_010))]));
  expect(item.parts.slice(1)).toMatchObject([{ type: 'attachment', name: 'hologram' }, { omitted: 10 }]);
});
