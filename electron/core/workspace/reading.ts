import { pick } from '../../../shared/json.ts';
import { stringAt, summarizeMessage } from '../../../shared/session/content.ts';
import { messageIn } from '../../../shared/session/events.ts';
import { emptyInbox, foldInbox } from '../../../shared/session/inbox.ts';
import type { SessionDetail } from '../../../shared/session/summary.ts';
import { foldTranscript, type TranscriptPage } from '../../../shared/session/transcript.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { isRefusal } from '../persistence/refusal.ts';
import { type SessionRow, summarize } from './session-rows.ts';

/** Opening a session waits for its last page, so that one is about a screenful. */
const LAST_PAGE_ITEMS = 10;
const PAGE_ITEMS = 40;
const FIRST_WINDOW_EVENTS = 200;
const LARGEST_WINDOW_EVENTS = 4000;

/** The page that ends at `before`, or at the end of the log. */
export function transcriptBefore(logs: PersistenceCoordinator, id: string, before?: number): TranscriptPage {
  const { length } = logs.extent(id);
  const to = Math.min(before ?? length, length);
  const page = { items: before === undefined ? foldTranscript(logs.pendingClosers(id)) : [], from: to, to };
  const wanted = before === undefined ? LAST_PAGE_ITEMS : PAGE_ITEMS;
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

/** What has been added since a page was read. */
export function transcriptFrom(logs: PersistenceCoordinator, id: string, from: number): TranscriptPage {
  const events = logs.readFrom(id, from).events.concat(logs.pendingClosers(id));
  return { items: foldTranscript(events), from, to: logs.extent(id).length };
}

export function sessionDetail(logs: PersistenceCoordinator, row: SessionRow): SessionDetail {
  const view = logs.inspect(row.id);
  const pending = foldInbox(view);
  return {
    ...summarize(row),
    messages: view.events.flatMap((event) => {
      const message = event.surfaceOp === 'append' && messageIn(event);
      return message ? summarizeMessage(message) : [];
    }),
    turns: view.events
      .filter((event) => event.type === 'turn/end')
      .map(({ data }) => ({ turn: pick(data, 'turn') as number, reasonKind: stringAt(data, 'reason', 'kind') })),
    ...(typeof pending === 'string'
      ? { inbox: emptyInbox(), inboxProblem: pending }
      : {
          inbox: {
            'next-turn': pending['next-turn'].map(summarizeMessage),
            'next-step': pending['next-step'].map(summarizeMessage),
          },
        }),
  };
}
