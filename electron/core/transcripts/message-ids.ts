// A message's id comes from the record that it is read from, so it is the same at every reading.

import { hash } from 'node:crypto';
import type { Message } from '../../../shared/session/events.ts';
import { SCHEDULED_FRAME } from '../../../shared/session/reminder-message.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { type Entry, isSaid, type Said } from './transcript.ts';

const LONGEST_RECORD_ID = 80;

/** Tells the messages that came from the source from the notes, reminders and turns of Dogear's own between them. */
export function isFromSource({ id }: Message, kind: SourceKind): boolean {
  return id.startsWith(`${kind}:`);
}

function isBlank(said: Said): boolean {
  if (said.kind === 'prompt' || said.kind === 'context') return said.content.length === 0;
  return 'text' in said && said.text.trim() === '';
}

/** Counted apart, so that a reader which finds more context in a record moves no other id. */
function sortOf(said: Said): string {
  if ('model' in said) return 'a';
  return said.kind === 'result' ? 'r' : said.kind === 'context' ? 'c' : 'u';
}

/** Any agent logs a reminder's prompt as typed. The words that Dogear sent with it tell them apart. */
function labelIfScheduled(prompt: Extract<Said, { kind: 'prompt' }>): void {
  prompt.content = prompt.content.map((block) => {
    const at =
      block.type === 'text' && block.text.trimEnd().endsWith(']') ? block.text.lastIndexOf(SCHEDULED_FRAME) : 0;
    if (block.type !== 'text' || at <= 0) return block;
    prompt.by = 'reminder';
    return { type: 'text', text: block.text.slice(0, at).trim() };
  });
}

/** Leaves out what is blank, too. */
export function* withIds(entries: Iterable<Entry>, kind: SourceKind): Generator<Entry> {
  let record = '';
  let counts = {} as Record<string, number>;
  for (const entry of entries) {
    if (entry.kind === 'record') {
      const isFit = entry.id.length <= LONGEST_RECORD_ID && /^[!-~]+$/.test(entry.id);
      record = isFit ? entry.id : hash('sha1', entry.id);
      counts = {};
    } else if (isSaid(entry)) {
      if (isBlank(entry)) continue;
      if (entry.kind === 'prompt') labelIfScheduled(entry);
      const sort = sortOf(entry);
      entry.messageId = `${kind}:${record}:${sort}${counts[sort] ?? ''}`;
      counts[sort] = (counts[sort] ?? 0) + 1;
    }
    yield entry;
  }
}
