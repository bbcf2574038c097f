// A log as it is shown, for an export. Every event keeps its number, so nothing that refers to another has to change.

import { isObject, jsonEqual, pick } from '../../../../shared/json.ts';
import { stringAt, titleIn } from '../../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../../shared/session/events.ts';
import { isBranch, LEFT_OUT, REVISION, type Revisions, revisionIn } from '../../../../shared/session/revisions.ts';

/** These hold the log together or say how the session is set up, and quote no message. */
const STRUCTURE =
  /^(turn\/|step\/|request\/header|session\/(title|end-seed)$|agent\/inbox\/|agent-preset\/|schedule\/|subagent\/|permission\/|sandbox\/|approval\/policy)/;

function compactionOf({ type, data }: SessionEvent): string | undefined {
  return type.startsWith('compaction/') ? stringAt(data, 'compactionId') : undefined;
}

type QuoteTest = (quote: unknown) => boolean;

/** Tells the quotes whose message has been removed or changed. It reads the events only if there may be any. */
export function staleQuotesIn(events: Iterable<SessionEvent>, sessionId: string, revisions: Revisions): QuoteTest {
  const isChanged = (seq: number): boolean => !isKept(revisions, seq) || revisions.editedContent(seq) !== undefined;
  let ids: Set<string | undefined> | undefined;
  return (quote) => {
    if (stringAt(quote, 'sessionId') !== sessionId) return false;
    if (!stringAt(quote, 'messageId')) return isChanged(pick(quote, 'seq') as number);
    ids ??= new Set(Iterator.from(events).flatMap((event) => (isChanged(event.seq) ? [messageIn(event)?.id] : [])));
    return ids.has(stringAt(quote, 'messageId'));
  };
}

function isKept(revisions: Revisions, seq: number): boolean {
  const as = revisions.hiddenAs(seq);
  return as === undefined || isBranch(as);
}

/** A reminder's card holds a copy of the message that it is about. That is left out if it is stale. */
export function withoutStaleQuote(event: SessionEvent, isStale: QuoteTest): SessionEvent {
  const clean = (message: Message): Message => {
    const { quote, ...reminder } = isObject(message?.source?.reminder) ? message.source.reminder : {};
    return isStale(quote)
      ? { ...message, content: message.content.slice(0, 1), source: { ...message.source, reminder } }
      : message;
  };
  const inserted = event.type === 'agent/inbox/spliced' && pick(event.data, 'inserted');
  if (Array.isArray(inserted)) return { ...event, data: { ...(event.data as object), inserted: inserted.map(clean) } };
  return event.type === 'user/message' ? { ...event, data: clean(event.data as Message) } : event;
}

/** Gives each event without the text of removed notes and earlier versions. It first reads the whole log once. */
export function withoutRemovedText(
  events: Iterable<SessionEvent>,
  revisions: Revisions,
  title: string,
): (event: SessionEvent) => SessionEvent {
  const leftOut = new Set<number>();
  const compactionsLeftOut = new Set<string | undefined>();
  /** By message id, for the copy of a message that its queueing logged. */
  const contents = new Map<string, unknown[]>();
  const isChanged = (seq: unknown): boolean =>
    leftOut.has(seq as number) || revisions.editedContent(seq as number) !== undefined;

  for (const event of events) {
    const { seq, type, data, surfaceOp, sourceEventSeqs } = event;
    const isHidden = !isKept(revisions, seq) && !STRUCTURE.test(type) && type !== REVISION;
    // A summary may repeat any message that it stands for.
    const summarised = typeof surfaceOp === 'object' ? sourceEventSeqs : pick(data, 'shadowedSeqs');
    const repeatsOne = Array.isArray(summarised) && summarised.some(isChanged);
    const isOldTitle = stringAt(data, 'source', 'kind') !== 'user' && (titleIn(event) ?? title) !== title;
    // The edit that gave a note its present text stays, for a Dogear that has imported the note before.
    const revision = revisionIn(event);
    const isOldEdit =
      revision &&
      'edit' in revision &&
      (leftOut.has(revision.edit) || !jsonEqual(revision.content, revisions.editedContent(revision.edit)));
    if (isHidden || repeatsOne || isOldTitle || isOldEdit) leftOut.add(seq);
    if (leftOut.has(seq) && compactionOf(event)) compactionsLeftOut.add(compactionOf(event));
    const id = messageIn(event)?.id;
    const content = isHidden ? [] : revisions.editedContent(seq);
    if (id !== undefined && content) contents.set(id, content);
  }

  return (event) => {
    const { seq, time, type, data } = event;
    if (leftOut.has(seq) || compactionsLeftOut.has(compactionOf(event)))
      return { type: LEFT_OUT, seq, time, data: {}, ignorable: true };
    const inserted = type === 'agent/inbox/spliced' && pick(data, 'inserted');
    if (!Array.isArray(inserted)) return revisions.edited(event);
    const asShown = (message: Message): Message =>
      contents.has(message?.id) ? { ...message, content: contents.get(message.id) ?? [] } : message;
    return { ...event, data: { ...(data as object), inserted: inserted.map(asShown) } };
  };
}
