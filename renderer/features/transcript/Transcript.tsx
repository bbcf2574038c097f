import { isAtWork } from '../../../shared/session/activity.ts';
import './transcript.css';
import { ArrowDown, LoaderCircle } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { VList, type VListHandle } from 'virtua';
import { t } from '../../../shared/locales/window/index.ts';
import { Revisions } from '../../../shared/session/revisions.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { useAnsweringAgent, useHasModel } from '../../stores/models.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import {
  goToEnd,
  isLoaded,
  loadAround,
  loadEarlier,
  loadLater,
  openTranscript,
  useTranscript,
} from '../../stores/transcript.ts';
import { useWorkIn } from '../../stores/work.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Page.tsx';
import { ItemView } from './ItemView.tsx';
import { focusMessage } from './message-focus.ts';
import { ReplyParts } from './Parts.tsx';
import { holds, type Row, rowsOf } from './rows.ts';
import { useFollowEnd } from './use-follow-end.ts';
import { useLanding } from './use-landing.ts';

const LOAD_MARGIN_PIXELS = 600;
/** Always in the page. Or opening would draw them, drop them once they are measured, and draw them again after scrolling. */
const LAST_SCREEN_ROWS = 12;

/** The last row: the reply as far as it has come, until its stored version takes over. */
function Growing({ session: { id: sessionId, source, activity } }: { session: SessionSummary }): ReactNode {
  const reply = useTranscript(({ growing, items }) =>
    growing && !items.some(({ kind, seq }) => kind === 'reply' && seq >= growing.seq) ? growing : null,
  );
  const work = useWorkIn(sessionId);
  return (
    <>
      {reply && (
        <article className="reply" aria-label={t('transcript.assistant')} aria-busy>
          <ReplyParts seq={reply.seq} parts={reply.parts} growing />
        </article>
      )}
      {(work?.running || (source && activity?.state === 'working')) && !work?.approval && !work?.retry && (
        <output className="row working">
          <LoaderCircle className="spinning" />
          {source && !work?.running ? t('sources.running', { name: SOURCE_NAMES[source.kind] }) : t('work.running')}
        </output>
      )}
    </>
  );
}

function moveAmongMessages(event: KeyboardEvent): void {
  const step = ({ ArrowUp: -1, ArrowDown: 1 } as const)[event.key as 'ArrowUp'];
  if (!step || event.shiftKey || (event.target as Element).matches('textarea, [role="menu"] *')) return;
  event.preventDefault();
  focusMessage(step);
}

export function Transcript({ session }: { session: SessionSummary }): ReactNode {
  const { id: sessionId, unread, archived } = session;
  const state = useTranscript();
  const { items, revisions, loaded, prepended, error, atEnd, hasLater, stretch, editing, sessionId: loadedId } = state;
  const shown = useMemo(() => rowsOf(items, new Revisions(revisions)), [items, revisions]);
  const rows = useMemo((): (Row | 'growing')[] => (hasLater ? shown : [...shown, 'growing']), [shown, hasLater]);
  const list = useRef<VListHandle>(null);
  const revealing = useSessions((sessions) => sessions.revealing);
  const frame = useRef<HTMLElement>(null);
  const work = useWorkIn(sessionId);
  const hasModel = useHasModel();
  const agent = useAnsweringAgent(sessionId);
  const ready = loaded && loadedId === sessionId;
  const isEmpty = shown.length === 0 && state.from === 0 && !hasLater && !work?.running;
  const hasTarget = ready && revealing !== null && isLoaded(state, revealing.seq);
  const isRemoved = hasTarget && new Revisions(revisions).hiddenAs(revealing.seq) === 'removed';
  const sought = useMemo(() => {
    if (!hasTarget || isRemoved) return -1;
    const exact = shown.findIndex((row) => holds(row, revealing.seq));
    // A reminder that waited for a step to end stands a little after the place that its notification knows.
    return exact >= 0 ? exact : shown.findIndex(({ item }) => item.seq > revealing.seq);
  }, [shown, revealing, hasTarget, isRemoved]);

  useEffect(() => {
    openTranscript(sessionId);
    return () => openTranscript(null);
  }, [sessionId]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only when the window is sent there, and not as the note is removed
  useEffect(() => {
    if (isRemoved) showToast({ topic: 'note', text: t('message.wasRemoved') });
  }, [revealing, hasTarget]);
  useEffect(() => {
    if (revealing && ready) loadAround(revealing.seq);
  }, [revealing, ready]);
  useFollowEnd(frame, ready && !isEmpty ? stretch : undefined);
  useLanding(frame, revealing, sought >= 0 ? stretch : undefined);

  const loadWhatIsNear = (): void => {
    const { scrollOffset = 0, scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    const room = scrollSize - viewportSize;
    // The scroll to the end on opening must not load an earlier page. One too short to scroll must.
    if (room <= 0 || (!useTranscript.getState().atEnd && scrollOffset < Math.min(LOAD_MARGIN_PIXELS, room / 2)))
      loadEarlier();
    if (room - scrollOffset < LOAD_MARGIN_PIXELS) loadLater();
  };
  // A page that folded whole into a row made nothing to scroll to, so nothing else would ask for the next.
  const rowCount = useRef(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads only the list and the store
  useEffect(() => {
    if (ready && rows.length <= Math.max(rowCount.current, 1)) loadWhatIsNear();
    rowCount.current = rows.length;
  }, [rows, ready]);

  const edited = editing.keys().map((seq) => shown.findIndex((row) => holds(row, seq)));
  const keptMounted = new Set([sought, ...edited, ...(hasLater ? [] : [...rows.keys()].slice(-LAST_SCREEN_ROWS))]);
  keptMounted.delete(-1);
  const mayRetry = (hasModel || agent) && !archived && !hasLater && !work?.running && !work?.retry;
  const lastEnd = mayRetry ? items.findLast(({ kind }) => kind === 'turn-end') : undefined;
  // A turn that has been still for long is closed in Dogear's copy, though its agent may be known to be there.
  const lastItem = items.at(-1);
  const onlySeemsEnded =
    isAtWork(session.activity) &&
    !hasLater &&
    lastItem?.kind === 'turn-end' &&
    lastItem.outcome.kind === 'interrupted' &&
    lastItem;
  const retry = (): void => orReport(call('session.retry', { sessionId }));
  return (
    <section ref={frame} className="transcript" aria-label={t('transcript.label')} aria-busy={!ready}>
      {ready && error && (
        <Alert error>
          {t('transcript.unreadable')} {error}
        </Alert>
      )}
      {ready && !error && isEmpty && (
        <Empty
          title={t('transcript.empty')}
          hint={t(
            archived ? 'transcript.emptyHintArchived' : hasModel ? 'transcript.emptyHintModel' : 'transcript.emptyHint',
          )}
        />
      )}
      {ready && !isEmpty && (
        <VList
          key={stretch}
          ref={list}
          className="transcript-list"
          data={rows}
          shift={prepended}
          keepMounted={[...keptMounted]}
          tabIndex={0}
          onScroll={loadWhatIsNear}
          onResize={loadWhatIsNear}
          onKeyDown={moveAmongMessages}
        >
          {(row, index) => (
            <div
              key={row === 'growing' ? row : row.item.seq}
              className="transcript-row"
              data-revealed={index === sought || undefined}
            >
              {row === 'growing' ? (
                <Growing session={session} />
              ) : row.item === onlySeemsEnded ? null : (
                <ItemView row={row} onRetry={row.item === lastEnd ? retry : undefined} />
              )}
            </div>
          )}
        </VList>
      )}
      {!atEnd && (unread || hasLater) && (
        <Button look="primary" icon={ArrowDown} onPress={goToEnd}>
          {t(unread ? 'transcript.newBelow' : 'transcript.toEnd')}
        </Button>
      )}
    </section>
  );
}
