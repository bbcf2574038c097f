import './transcript.css';
import { t } from 'i18next';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { VList, type VListHandle } from 'virtua';
import { loadEarlier, openTranscript, useTranscript } from '../../stores/transcript.ts';
import { Alert } from '../../ui/Alert.tsx';
import { ItemView } from './ItemView.tsx';
import { pairToolResults } from './tool-pairs.ts';

const LOAD_MARGIN_PIXELS = 600;
const AT_END_PIXELS = 80;

export function Transcript({ sessionId }: { sessionId: string }): ReactNode {
  const { items, loaded, prepended, error, sessionId: loadedId } = useTranscript();
  const rows = useMemo(() => pairToolResults(items), [items]);
  const list = useRef<VListHandle>(null);
  const followsEnd = useRef(true);

  useEffect(() => {
    openTranscript(sessionId);
    return () => openTranscript(null);
  }, [sessionId]);

  useLayoutEffect(() => {
    const newest = rows.at(-1)?.item;
    // The user's own new note is always brought into view; anything else only if they are at the end.
    if (!newest || prepended || !(followsEnd.current || newest.kind === 'person')) return;
    list.current?.scrollToIndex(rows.length - 1, { align: 'end' });
  }, [rows, prepended]);

  const onScroll = (offset: number): void => {
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    followsEnd.current = offset + viewportSize >= scrollSize - AT_END_PIXELS;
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
      {ready && !error && rows.length === 0 && (
        <div className="empty">
          <h2>{t('transcript.empty')}</h2>
          <p className="muted">{t('transcript.emptyHint')}</p>
        </div>
      )}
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
            <div key={row.item.seq} className="transcript-row">
              {!row.shownWithCall && <ItemView item={row.item} results={row.results} />}
            </div>
          )}
        </VList>
      )}
    </section>
  );
}
