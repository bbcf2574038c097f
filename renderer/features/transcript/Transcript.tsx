import './transcript.css';
import { t } from 'i18next';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { VList, type VListHandle } from 'virtua';
import { useSessions } from '../../stores/sessions.ts';
import { loadEarlier, openTranscript, useTranscript } from '../../stores/transcript.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Page.tsx';
import { ItemView } from './ItemView.tsx';
import { pairToolResults } from './tool-pairs.ts';

const LOAD_MARGIN_PIXELS = 600;
const AT_END_PIXELS = 80;

export function Transcript({ sessionId, unread }: { sessionId: string; unread: boolean }): ReactNode {
  const { items, loaded, prepended, error, atEnd, from, sessionId: loadedId } = useTranscript();
  const rows = useMemo(() => pairToolResults(items), [items]);
  const list = useRef<VListHandle>(null);
  const revealing = useSessions((state) => state.revealing);
  const revealed = useRef<unknown>(null);
  const newestSeen = useRef<number>(undefined);

  useEffect(() => {
    openTranscript(sessionId);
    return () => openTranscript(null);
  }, [sessionId]);

  useLayoutEffect(() => {
    const newest = rows.at(-1)?.item;
    // The user's own new note is always brought into view; anything else only if they are at the end.
    if (!newest || newest.seq === newestSeen.current) return;
    newestSeen.current = newest.seq;
    if (useTranscript.getState().atEnd || newest.kind === 'person')
      list.current?.scrollToIndex(rows.length - 1, { align: 'end' });
  }, [rows]);

  useLayoutEffect(() => {
    if (!revealing || revealed.current === revealing || !loaded) return;
    if (revealing.seq < from) return loadEarlier();
    const index = rows.findIndex(({ item }) => item.seq === revealing.seq);
    if (index < 0) return;
    revealed.current = revealing;
    list.current?.scrollToIndex(index, { align: 'center' });
  }, [revealing, rows, from, loaded]);

  const onScroll = (offset: number): void => {
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    const nowAtEnd = offset + viewportSize >= scrollSize - AT_END_PIXELS;
    if (nowAtEnd !== atEnd) useTranscript.setState({ atEnd: nowAtEnd });
    if (offset < LOAD_MARGIN_PIXELS) loadEarlier();
  };
  // A page too short to scroll would never ask for the one before it.
  const fillViewport = (): void => {
    if (list.current && list.current.scrollSize <= list.current.viewportSize) loadEarlier();
  };

  const ready = loaded && loadedId === sessionId;
  return (
    <section className="transcript" aria-label={t('transcript.label')} aria-busy={!ready}>
      {ready && error && (
        <Alert error>
          {t('transcript.unreadable')} {error}
        </Alert>
      )}
      {ready && !error && rows.length === 0 && <Empty title={t('transcript.empty')} hint={t('transcript.emptyHint')} />}
      {ready && rows.length > 0 && (
        <VList
          ref={list}
          className="transcript-list"
          data={rows}
          shift={prepended}
          tabIndex={0}
          onScroll={onScroll}
          onResize={fillViewport}
        >
          {(row) => (
            <div
              key={row.item.seq}
              className="transcript-row"
              data-revealed={row.item.seq === revealing?.seq || undefined}
            >
              {!row.shownWithCall && <ItemView item={row.item} results={row.results} />}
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
