// A conversation as plain text for another agent: of bounded size, with output cut short and keys masked.
import type { ArgsOf, ResultOf } from '../../../shared/api/calls.ts';
import { isRealTime, toIso } from '../../../shared/instants.ts';
import { isBoilerplate, withoutBoilerplate } from '../../../shared/session/boilerplate.ts';
import { isBranch, type Revisions } from '../../../shared/session/revisions.ts';
import { VIA_NAMES } from '../../../shared/session/summary.ts';
import { describeCall, readableOutput } from '../../../shared/session/tool-call.ts';
import { foldTranscript, type Part, type TranscriptItem } from '../../../shared/session/transcript.ts';
import { maskSecrets } from '../base/secrets.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';

export type TextRequest = ArgsOf<'session.asText'>;
export type TextPage = ResultOf<'session.asText'>;

const LONGEST = { said: 6000, output: 600, call: 300 };
const EVENTS_AT_ONCE = 200;

/** Its start and its end, since a command's result and its errors mostly come last. */
function cut(whole: string, length: number): string {
  const text = maskSecrets(whole).trim();
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return `${text.slice(0, half)}\n[… ${text.length - 2 * half} characters left out …]\n${text.slice(-half)}`.toWellFormed();
}

function stretch(text: string, start: number, length: number): string {
  const end = start + length;
  const rest = end < text.length ? `\n[… it goes on at offset ${end} …]` : '';
  return `${text.slice(start, end).toWellFormed()}${rest}`;
}

function partAsText(part: Part, isOutput: boolean, isAlone: boolean): string {
  if (part.type === 'reasoning') return '';
  if (part.type === 'attachment') return `(attached: ${part.name})`;
  if (part.type === 'file') return `(attached: ${part.name})\n${cut(part.text, LONGEST.output)}`;
  if (part.type !== 'tool-call') return isOutput ? withoutBoilerplate(readableOutput(part.text)) : part.text;
  const { line, sections } = describeCall(part.name, part.text);
  const shown = isAlone ? new Set([line, ...sections.map(({ text }) => text)]) : [line];
  const text = [...shown].join('\n');
  return `(calls ${part.name}) ${isAlone ? text : cut(text, LONGEST.call)}`;
}

function speakerOf(item: TranscriptItem): string {
  if (item.kind === 'person') return item.via && item.via !== 'command' ? VIA_NAMES[item.via] : 'User';
  if (item.kind === 'tool-result') return item.failed ? 'Tool, failed' : 'Tool';
  return { reply: 'Assistant', reminder: 'Reminder', context: 'Added', summary: 'Summary', 'turn-end': 'Turn' }[
    item.kind
  ];
}

/** With `room`, it is read by itself, and may take that much. Its lines are indented, so that none can pass for a heading. */
function itemAsText(item: TranscriptItem, remark: string, room?: number, offset?: number): string {
  const isOutput = item.kind === 'tool-result' || item.kind === 'context';
  let body = '';
  if (item.kind === 'turn-end') {
    const { kind, detail } = item.outcome;
    if (kind !== 'completed') body = [kind, detail].filter(Boolean).join(': ');
  } else if (item.kind === 'reminder') body = item.cards.map(({ title, text }) => `${title}\n${text}`).join('\n');
  else if (item.kind !== 'context' || !isBoilerplate(item.origin))
    body = item.parts.flatMap((part) => partAsText(part, isOutput, room !== undefined) || []).join('\n');
  if (!body.trim()) return '';
  const time = isRealTime(item.time) ? `, ${toIso(item.time).slice(0, 16)}Z` : '';
  const indented = maskSecrets(body).replace(/\r\n?|[\n\u2028\u2029]/g, '\n  ');
  const length = room ?? LONGEST[isOutput ? 'output' : 'said'];
  const shown = offset === undefined ? cut(indented, length) : stretch(indented, offset, length);
  return `[${item.seq}] ${speakerOf(item)}${time}${remark}\n  ${shown.replace(/\n(?! )/g, '\n  ')}\n`;
}

function* itemsFrom(
  logs: PersistenceCoordinator,
  id: string,
  from: number,
  revisions: Revisions,
): Generator<TranscriptItem> {
  const { length } = logs.extent(id);
  const read = (start: number, end: number): TranscriptItem[] =>
    foldTranscript(logs.readFrom(id, start, end).events.flatMap((event) => revisions.kept(event) ?? []));
  if (from >= 0) for (let at = from; at < length; at += EVENTS_AT_ONCE) yield* read(at, at + EVENTS_AT_ONCE);
  else for (let at = length; at > 0; at -= EVENTS_AT_ONCE) yield* read(Math.max(0, at - EVENTS_AT_ONCE), at).reverse();
}

/** The main line, and of the other branches only the one that `from` is in. */
export function asText(logs: PersistenceCoordinator, { sessionId, from, limit, size, offset }: TextRequest): TextPage {
  const revisions = logs.revisions(sessionId);
  const wanted = from >= 0 && isBranch(revisions.hiddenAs(from)) ? revisions.hiddenBy(from) : undefined;
  const most = offset === undefined ? Math.min(from < 0 ? -from : limit, limit) : 1;
  const texts: string[] = [];
  let used = 0;
  let passedBranch: number | undefined;
  let rest: number | null = null;
  for (const item of itemsFrom(logs, sessionId, from, revisions)) {
    const branch = revisions.hiddenAs(item.seq) && revisions.hiddenBy(item.seq);
    const isPassed = branch !== undefined && branch !== wanted;
    if (isPassed && (from < 0 || branch === passedBranch || item.kind === 'turn-end')) continue;
    if (isPassed) passedBranch = branch;
    const text = isPassed
      ? `[${item.seq}] Another branch of the conversation starts here, and is left out.\n`
      : itemAsText(
          item,
          branch === undefined ? '' : ', in another branch',
          most === 1 ? size - 200 : undefined,
          offset,
        );
    if (!text) continue;
    used += text.length;
    if (texts.length === most || (used > size && texts.length > 0)) {
      rest = item.seq;
      break;
    }
    texts.push(text);
  }
  return from < 0
    ? { text: texts.reverse().join(''), next: null, hasEarlier: rest !== null }
    : { text: texts.join(''), next: rest, hasEarlier: from > 0 };
}
