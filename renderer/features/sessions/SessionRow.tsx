import { Archive, ArchiveRestore, Bell, ChevronRight } from 'lucide-react';
import { type ComponentProps, type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import { isRealTime } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { isAllDay } from '../../../shared/schedule/rule.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { titleOf } from '../../i18n.ts';
import { placeOf } from '../../stores/projects.ts';
import { useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { IconButton, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { act } from './actions.ts';
import type { SessionEntry } from './list-rows.ts';
import { SessionIcon } from './SessionIcon.tsx';

interface Props
  extends Pick<ComponentProps<'button'>, 'onClick' | 'onFocus' | 'onBlur' | 'onKeyDown' | 'onContextMenu'> {
  entry: SessionEntry;
  /** The list is one tab stop; the arrow keys move it. */
  isTabStop: boolean;
  takesFocus: boolean;
  onChoose(event: MouseEvent): void;
}

export function setExpanded(id: string, expanded: boolean): void {
  const expandedIds = new Set(useSessions.getState().expandedIds);
  if (expanded) expandedIds.add(id);
  else expandedIds.delete(id);
  useSessions.setState({ expandedIds });
}

export function SessionRow({
  entry: { session, depth, children, unread },
  isTabStop,
  takesFocus,
  onChoose,
  ...handlers
}: Props): ReactNode {
  const { id, archived } = session;

  const chosen = useSessions((state) => state.chosenIds.has(id));
  const expanded = useSessions((state) => state.expandedIds.has(id));
  const next = useReminders((state) => state.nextIn.get(id));
  const nextAt = next?.nextAt;

  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!takesFocus) return;
    let frame = 0;
    // A row that has just scrolled in is hidden until it has been measured.
    const focus = (): void => {
      button.current?.focus({ preventScroll: true });
      if (document.activeElement !== button.current && !document.querySelector('.modal'))
        frame = requestAnimationFrame(focus);
    };
    focus();
    return () => cancelAnimationFrame(frame);
  }, [takesFocus]);

  const title = titleOf(session);
  const facts = [
    session.source && SOURCE_NAMES[session.source.kind],
    placeOf(session),
    session.parentId !== null && t(session.delegated ? 'sessions.delegated' : 'sessions.fork'),
  ];
  return (
    <div
      className="session-row"
      data-session={id}
      data-depth={Math.min(depth, 3)}
      data-chosen={chosen || undefined}
      data-unread={unread || undefined}
    >
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label={t('sessions.chooseNamed', { title })}
        checked={chosen}
        readOnly
        onClick={onChoose}
      />
      <button {...handlers} ref={button} type="button" className="row session-open" tabIndex={isTabStop ? 0 : -1}>
        <SessionIcon session={session} />
        <span className="one-line session-title">{title}</span>
        {unread && <span className="unread-dot" role="img" aria-label={t('sessions.unread')} />}
        {chosen && <VisuallyHidden elementType="span">{t('sessions.chosen')}</VisuallyHidden>}
        <span className="grow one-line muted session-facts">{facts.filter(Boolean).join(' · ')}</span>
        <span className="row muted session-time">
          {nextAt && <Bell role="img" aria-hidden={false} aria-label={t('sessions.nextReminder')} />}
          {(nextAt || isRealTime(Date.parse(session.updatedAt))) && (
            <Time at={nextAt ?? session.updatedAt} only={next && isAllDay(next.rule) ? 'day' : undefined} />
          )}
        </span>
      </button>
      {/* A plain button, since the library's costs more to draw than all the rest of the row. */}
      <button
        type="button"
        className="button icon quiet on-hover"
        tabIndex={-1}
        aria-label={t(archived ? 'archive.restoreNamed' : 'archive.named', { title })}
        title={t(archived ? 'archive.restore' : 'archive.action')}
        onClick={onFirstClick(() => act('archive', [session]))}
      >
        {archived ? <ArchiveRestore /> : <Archive />}
      </button>
      {children > 0 && (
        <IconButton
          icon={ChevronRight}
          label={t('sessions.children', { count: children })}
          aria-expanded={expanded}
          excludeFromTabOrder
          onPress={() => setExpanded(id, !expanded)}
        />
      )}
    </div>
  );
}
