import { useCall } from '../../queries.ts';
import './find.css';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { VList, type VListHandle } from 'virtua';
import { isRealTime } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { fold } from '../../../shared/search.ts';
import type { OutlineEntry } from '../../../shared/session/find.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { isForInputMethod } from '../../ui/keys.ts';
import { Time } from '../../ui/Time.tsx';
import { currentMessage } from '../transcript/message-focus.ts';

const ROW_PIXELS = 32;
const ROWS_SHOWN = 12;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -ROWS_SHOWN, PageDown: ROWS_SHOWN };

/** A session's prompts and notes, to jump by. It opens at the one in view. */
export function OutlineDialog({ sessionId }: { sessionId: string }): ReactNode {
  const all = useCall('session.outline', { sessionId });
  const [typed, setTyped] = useState('');
  const [currentSeq, setCurrentSeq] = useState(() => Number(currentMessage()?.dataset.seq ?? 0));
  const list = useRef<VListHandle>(null);

  const entries = useMemo(
    () => (all ?? []).filter(({ text }) => fold(text).includes(fold(typed.trim()))),
    [all, typed],
  );
  const current = Math.max(
    0,
    entries.findLastIndex(({ seq }) => seq <= currentSeq),
  );
  useEffect(() => {
    if (entries.length > 0) list.current?.scrollToIndex(current, { align: 'nearest' });
  }, [current, entries]);

  const go = (entry: OutlineEntry | undefined): void => {
    if (!entry) return;
    closeDialog();
    useSessions.setState({ revealing: { seq: entry.seq, takesFocus: true } });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isForInputMethod(event)) return;
    const step = STEPS[event.key];
    if (step || event.key === 'Enter') event.preventDefault();
    if (event.key === 'Enter') go(entries[current]);
    if (step) setCurrentSeq(entries[Math.max(0, Math.min(entries.length - 1, current + step))]?.seq ?? 0);
  };
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={closeDialog} className="scrim">
      <Modal className="modal palette outline">
        <Dialog aria-label={t('find.outline')}>
          <input
            autoFocus
            role="combobox"
            aria-expanded={entries.length > 0}
            aria-controls="outline-entries"
            aria-activedescendant={entries[current] && `outline-${entries[current].seq}`}
            aria-label={t('find.outlinePrompt')}
            placeholder={t('find.outlinePrompt')}
            className="input"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onKeyDown={onKeyDown}
          />
          {entries.length > 0 ? (
            <VList
              ref={list}
              id="outline-entries"
              role="listbox"
              aria-label={t('find.outline')}
              data={entries}
              itemSize={ROW_PIXELS}
              keepMounted={[current]}
              style={{ height: Math.min(entries.length, ROWS_SHOWN) * ROW_PIXELS }}
            >
              {(entry, index) => (
                <button
                  key={entry.seq}
                  type="button"
                  id={`outline-${entry.seq}`}
                  role="option"
                  aria-selected={index === current}
                  tabIndex={-1}
                  className="row menu-item"
                  onClick={() => go(entry)}
                >
                  <span className="grow one-line">{entry.text}</span>
                  <span className="muted small">{isRealTime(entry.time) && <Time at={entry.time} />}</span>
                </button>
              )}
            </VList>
          ) : (
            <output className="muted menu-item">{all ? t('find.none') : t('search.indexing')}</output>
          )}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
