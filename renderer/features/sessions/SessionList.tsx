import { t } from 'i18next';
import { Archive, ArchiveRestore, Bell, LoaderCircle, ShieldQuestionMark } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { VList, type VListHandle } from 'virtua';
import { displayTitle, type SessionSummary } from '../../../shared/session/summary.ts';
import { useRemindersOf } from '../../stores/reminders.ts';
import { selectSession, useSessions } from '../../stores/sessions.ts';
import { useWorkIn } from '../../stores/work.ts';
import { IconButton, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { archiveSession, restoreSession } from '../archive/actions.ts';

interface RowProps {
  session: SessionSummary;
  /** The list is one tab stop; the arrow keys move it. */
  isTabStop: boolean;
  takesFocus: boolean;
  onFocus(): void;
  onKeyDown(event: KeyboardEvent): void;
}

function SessionRow({ session, isTabStop, takesFocus, onFocus, onKeyDown }: RowProps): ReactNode {
  const selected = useSessions((state) => state.selectedId === session.id);
  const nextAt = useRemindersOf(session.id)[0]?.nextAt;
  const work = useWorkIn(session.id);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (takesFocus) button.current?.focus();
  }, [takesFocus]);

  const title = displayTitle(session);
  return (
    <div className="session-row" data-selected={selected || undefined} data-unread={session.unread || undefined}>
      <button
        ref={button}
        type="button"
        className="session-open"
        aria-current={selected}
        tabIndex={isTabStop ? 0 : -1}
        onClick={() => selectSession(session.id)}
        onFocus={onFocus}
        onKeyDown={onKeyDown}
      >
        <span className="row">
          <span className="one-line session-title">{title}</span>
          {work?.approval && (
            <ShieldQuestionMark
              className="session-mark"
              role="img"
              aria-hidden={false}
              aria-label={t('work.approval')}
            />
          )}
          {work?.running && !work.approval && (
            <LoaderCircle
              className="session-mark spinning"
              role="img"
              aria-hidden={false}
              aria-label={t('work.running')}
            />
          )}
          {session.unread && <span className="unread-dot" role="img" aria-label={t('sessions.unread')} />}
        </span>
        <span className="row muted small session-facts">
          {nextAt && <Bell role="img" aria-hidden={false} aria-label={t('sessions.nextReminder')} />}
          <Time at={nextAt ?? session.updatedAt} />
          {session.delegated && <span className="one-line">· {t('sessions.delegated')}</span>}
        </span>
      </button>
      <IconButton
        icon={session.archived ? ArchiveRestore : Archive}
        label={t(session.archived ? 'archive.restoreNamed' : 'archive.named', { title })}
        hint={t(session.archived ? 'archive.restore' : 'archive.action')}
        excludeFromTabOrder={!isTabStop}
        onClick={onFirstClick(() =>
          session.archived ? restoreSession(session.id, false) : archiveSession(session.id),
        )}
      />
    </div>
  );
}

export function SessionList({ sessions, label }: { sessions: SessionSummary[]; label: string }): ReactNode {
  const list = useRef<VListHandle>(null);
  const [cursor, setCursor] = useState({ id: '', byKey: false });
  const position = Math.max(
    0,
    sessions.findIndex(({ id }) => id === cursor.id),
  );

  const move = (event: KeyboardEvent): void => {
    const targets: Record<string, number> = {
      ArrowDown: position + 1,
      ArrowUp: position - 1,
      Home: 0,
      End: sessions.length - 1,
    };
    const index = targets[event.key] ?? -1;
    const session = sessions[index];
    if (!session) return;
    event.preventDefault();
    list.current?.scrollToIndex(index, { align: 'nearest' });
    setCursor({ id: session.id, byKey: true });
  };
  return (
    <section className="session-list" aria-label={label}>
      <VList ref={list} data={sessions} keepMounted={[position]} itemSize={54}>
        {(session, index) => (
          <SessionRow
            key={session.id}
            session={session}
            isTabStop={index === position}
            takesFocus={cursor.byKey && session.id === cursor.id}
            onFocus={() => setCursor({ id: session.id, byKey: false })}
            onKeyDown={move}
          />
        )}
      </VList>
    </section>
  );
}
