import './transcript.css';
import { t } from 'i18next';
import { ArrowDown, LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { VList, type VListHandle } from 'virtua';
import { Revisions } from '../../../shared/session/revisions.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { useHasModel } from '../../stores/models.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { loadEarlier, openTranscript, setUnfolded, useTranscript } from '../../stores/transcript.ts';
import { useWorkIn } from '../../stores/work.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Page.tsx';
import { ItemView } from './ItemView.tsx';
import { ReplyParts } from './Parts.tsx';
import { foldHidden, foldRepeats, pairToolResults, type Row } from './tool-pairs.ts';
import { useFollowEnd } from './use-follow-end.ts';

const LOAD_MARGIN_PIXELS = 600;
/** Always in the page. Or opening would draw them, drop them once they are measured, and draw them again after scrolling. */
const LAST_SCREEN_ROWS = 12;

/** The last row: the reply as far as it has come, until its stored version takes over. */
function Growing({ session: { id: sessionId, source, runningInSource } }: { session: SessionSummary }): ReactNode {
  const reply = useTranscript(({ growing, items }) =>
    growing && !items.some(({ kind, seq }) => kind === 'reply' && seq >= growing.seq) ? growing : null,
  );
  const work = useWorkIn(sessionId);
  return (
    <>
      {reply && (
        <article className="reply" aria-label={t('transcript.assistant')} aria-busy>
          <ReplyParts id={`growing ${reply.seq}`} parts={reply.parts} growing />
        </article>
      )}
      {(work?.running || runningInSource) && !work?.approval && !work?.retry && (
        <output className="row working">
          <LoaderCircle className="spinning" />
          {source && !work?.running ? t('sources.running', { name: SOURCE_NAMES[source.kind] }) : t('work.running')}
        </output>
      )}
    </>
  );
}

export function Transcript({ session }: { session: SessionSummary }): ReactNode {
  const { id: sessionId, unread, archived } = session;
  const { items, revisions, loaded, prepended, error, atEnd, from, sessionId: loadedId } = useTranscript();
  const rows = useMemo(
    (): (Row | 'growing')[] => [
      ...foldRepeats(foldHidden(pairToolResults(items), new Revisions(revisions))),
      'growing',
    ],
    [items, revisions],
  );
  const list = useRef<VListHandle>(null);
  const revealing = useSessions((state) => state.revealing);
  const revealed = useRef<unknown>(null);
  const frame = useRef<HTMLElement>(null);
  const work = useWorkIn(sessionId);
  const hasModel = useHasModel();
  const ready = loaded && loadedId === sessionId;
  // A reminder that waited for a step to end stands a little after the place that its notification knows.
  const sought =
    revealing && revealing.seq >= from
      ? rows.findIndex((row) => row !== 'growing' && row.item.seq >= revealing.seq)
      : -1;

  useEffect(() => {
    openTranscript(sessionId);
    return () => openTranscript(null);
  }, [sessionId]);

  useFollowEnd(frame, ready && items.length > 0);

  useLayoutEffect(() => {
    if (!revealing || revealed.current === revealing || !ready) return;
    if (revealing.seq < from) return loadEarlier();
    if (sought < 0) return;
    revealed.current = revealing;
    if ((rows[sought] as Row).item.seq === revealing.seq) setUnfolded(String(revealing.seq), true);
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    if (sought < rows.length - 2 && scrollSize > viewportSize) useTranscript.setState({ atEnd: false });
    list.current?.scrollToIndex(sought, { align: 'center' });
  }, [revealing, sought, from, ready, rows]);

  // A page that folded whole into the first row made nothing to scroll to, so nothing else would ask for the next.
  const rowCount = useRef(0);
  useEffect(() => {
    if (prepended && rows.length === rowCount.current) loadEarlier();
    rowCount.current = rows.length;
  }, [rows, prepended]);

  const onScroll = (offset: number): void => {
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    // The scroll to the end on opening must not load an earlier page.
    if (offset < Math.min(LOAD_MARGIN_PIXELS, (scrollSize - viewportSize) / 2)) loadEarlier();
  };
  // A page too short to scroll would never ask for the one before it.
  const fillViewport = (): void => {
    if (list.current && list.current.scrollSize <= list.current.viewportSize) loadEarlier();
  };

  const mayRetry = hasModel && !archived && !work?.running && !work?.retry;
  const lastEnd = mayRetry ? items.findLast(({ kind }) => kind === 'turn-end') : undefined;
  const retry = (): void => orReport(call('session.retry', { sessionId }));
  return (
    <section ref={frame} className="transcript" aria-label={t('transcript.label')} aria-busy={!ready}>
      {ready && error && (
        <Alert error>
          {t('transcript.unreadable')} {error}
        </Alert>
      )}
      {ready && !error && items.length === 0 && (
        <Empty
          title={t('transcript.empty')}
          hint={t(
            archived ? 'transcript.emptyHintArchived' : hasModel ? 'transcript.emptyHintModel' : 'transcript.emptyHint',
          )}
        />
      )}
      {ready && items.length > 0 && (
        <VList
          ref={list}
          className="transcript-list"
          data={rows}
          shift={prepended}
          keepMounted={[...rows.keys()].slice(-LAST_SCREEN_ROWS)}
          tabIndex={0}
          onScroll={onScroll}
          onResize={fillViewport}
        >
          {(row, index) => (
            <div
              key={row === 'growing' ? row : row.item.seq}
              className="transcript-row"
              data-revealed={index === sought || undefined}
            >
              {row === 'growing' ? (
                <Growing session={session} />
              ) : (
                (!row.shownWithCall || index === sought) && (
                  <ItemView {...row} onRetry={row.item === lastEnd ? retry : undefined} />
                )
              )}
            </div>
          )}
        </VList>
      )}
      {unread && !atEnd && (
        <Button
          look="primary"
          icon={ArrowDown}
          onPress={() => list.current?.scrollToIndex(rows.length - 1, { align: 'end' })}
        >
          {t('transcript.newBelow')}
        </Button>
      )}
    </section>
  );
}
