import type { ResultOf } from '../../../shared/api/calls.ts';
import { stringAt, summarizeMessage } from '../../../shared/session/content.ts';
import { messageIn } from '../../../shared/session/events.ts';
import { revisionIn } from '../../../shared/session/revisions.ts';
import { foldTranscript, type TranscriptPage } from '../../../shared/session/transcript.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { isRefusal } from '../persistence/refusal.ts';

/** Opening a session waits for its last page, so that one is about a screenful. */
const LAST_PAGE_ITEMS = 10;
const PAGE_ITEMS = 40;
const FIRST_WINDOW_EVENTS = 200;
const LARGEST_WINDOW_EVENTS = 4000;

/** The page that ends at `before`, or at the end of the log. */
export function transcriptBefore(logs: PersistenceCoordinator, id: string, before?: number): TranscriptPage {
  const { length } = logs.extent(id);
  const to = Math.min(before ?? length, length);
  const isLast = before === undefined;
  const page = {
    items: isLast ? foldTranscript(logs.pendingClosers(id)) : [],
    from: to,
    to,
    revisions: isLast ? logs.allRevisions(id) : [],
  };
  const wanted = isLast ? LAST_PAGE_ITEMS : PAGE_ITEMS;
  // Most events are stream chunks that show nothing, so what is read doubles until there is enough to show.
  while (page.from > 0 && page.items.length < wanted) {
    const window = Math.max(FIRST_WINDOW_EVENTS, to - page.from);
    const from = Math.max(0, page.from - Math.min(window, LARGEST_WINDOW_EVENTS));
    try {
      page.items = foldTranscript(logs.readFrom(id, from, page.from).events).concat(page.items);
    } catch (error) {
      // What follows the damage is still shown; asking for the next page names it.
      if (isRefusal(error) && page.from < to) break;
      throw error;
    }
    page.from = from;
  }
  return page;
}

/** The page that starts at `from`. */
export function transcriptAfter(
  logs: PersistenceCoordinator,
  id: string,
  from: number,
): ResultOf<'session.transcriptAfter'> {
  const { length } = logs.extent(id);
  const page: TranscriptPage = {
    items: [],
    from: Math.min(from, length),
    to: Math.min(from, length),
    revisions: logs.allRevisions(id),
  };
  while (page.to < length && page.items.length < PAGE_ITEMS) {
    const window = Math.min(Math.max(FIRST_WINDOW_EVENTS, page.to - page.from), LARGEST_WINDOW_EVENTS);
    const { events } = logs.readFrom(id, page.to, page.to + window);
    page.items.push(...foldTranscript(events));
    page.to += events.length;
  }
  const hasLater = page.to < length;
  return {
    ...page,
    items: hasLater ? page.items : page.items.concat(foldTranscript(logs.pendingClosers(id))),
    hasLater,
  };
}

/** What has been added since a page was read. */
export function transcriptFrom(logs: PersistenceCoordinator, id: string, from: number): TranscriptPage {
  const events = logs.readFrom(id, from).events.concat(logs.pendingClosers(id));
  return {
    items: foldTranscript(events),
    from,
    to: logs.extent(id).length,
    revisions: events.flatMap((event) => revisionIn(event) ?? []),
  };
}

/** Reads back from the end, and no further than the start of that turn. */
export function lastTurn(logs: PersistenceCoordinator, id: string): ResultOf<'session.lastTurn'> {
  let reasonKind: string | undefined;
  for (let to = logs.extent(id).length; to > 0; to -= FIRST_WINDOW_EVENTS) {
    for (const event of logs.readFrom(id, Math.max(0, to - FIRST_WINDOW_EVENTS), to).events.reverse()) {
      if (event.type === 'turn/end') reasonKind ??= stringAt(event.data, 'reason', 'kind');
      if (reasonKind === undefined) continue;
      const message = event.type === 'assistant/message' && messageIn(event);
      if (message || event.type === 'turn/start')
        return { reasonKind, reply: message ? summarizeMessage(message).text : '' };
    }
  }
  return null;
}
