import {
  Archive,
  ArchiveRestore,
  Bell,
  ChevronRight,
  LoaderCircle,
  type LucideIcon,
  ShieldQuestionMark,
} from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import { isRealTime } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { titleOf } from '../../i18n.ts';
import { useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useWorkIn } from '../../stores/work.ts';
import { IconButton, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { act } from './actions.ts';
import type { SessionEntry } from './list-rows.ts';

interface Props
  extends Pick<ComponentProps<'button'>, 'onClick' | 'onFocus' | 'onBlur' | 'onKeyDown' | 'onContextMenu'> {
  entry: SessionEntry;
  /** The list is one tab stop; the arrow keys move it. */
  isTabStop: boolean;
  takesFocus: boolean;
}

export function setExpanded(id: string, expanded: boolean): void {
  const expandedIds = new Set(useSessions.getState().expandedIds);
  if (expanded) expandedIds.add(id);
  else expandedIds.delete(id);
  useSessions.setState({ expandedIds });
}

function Mark({
  icon: Icon,
  label,
  className = '',
}: {
  icon: LucideIcon;
  label: string;
  className?: string;
}): ReactNode {
  return <Icon className={`session-mark ${className}`} role="img" aria-hidden={false} aria-label={label} />;
}

export function SessionRow({
  entry: { session, depth, children, unread },
  isTabStop,
  takesFocus,
  ...handlers
}: Props): ReactNode {
  const { id, archived } = session;
  const current = useSessions((state) => state.selectedId === id && state.chosenIds.size === 0);
  const chosen = useSessions((state) => state.chosenIds.has(id));
  const expanded = useSessions((state) => state.expandedIds.has(id));
  const nextAt = useReminders((state) => state.nextIn.get(id)?.nextAt);
  const work = useWorkIn(id);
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

  // Its button shows only under the pointer or the focus, and costs more to draw than all the rest of the row.
  const [pointedAt, setPointedAt] = useState(false);
  const title = titleOf(session);
  const sourceName = session.source ? SOURCE_NAMES[session.source.kind] : '';
  return (
    <div
      className="session-row"
      data-session={id}
      data-depth={Math.min(depth, 3)}
      data-selected={current || undefined}
      data-chosen={chosen || undefined}
      data-unread={unread || undefined}
      onPointerOver={() => setPointedAt(true)}
    >
      <button
        {...handlers}
        ref={button}
        type="button"
        className="session-open"
        aria-current={current}
        tabIndex={isTabStop ? 0 : -1}
      >
        <span className="row">
          <span className="one-line session-title">{title}</span>
          {work?.approval && <Mark icon={ShieldQuestionMark} label={t('work.approval')} />}
          {work?.running && !work.approval && (
            <Mark icon={LoaderCircle} className="spinning" label={t('work.running')} />
          )}
          {session.runningInSource && !work?.running && (
            <Mark icon={LoaderCircle} className="spinning" label={t('sources.running', { name: sourceName })} />
          )}
          {unread && <span className="unread-dot" role="img" aria-label={t('sessions.unread')} />}
          {chosen && <VisuallyHidden elementType="span">{t('sessions.chosen')}</VisuallyHidden>}
        </span>
        <span className="row muted small session-facts">
          {sourceName && <span className="source-mark">{sourceName}</span>}
          {nextAt && <Mark icon={Bell} label={t('sessions.nextReminder')} />}
          {(nextAt || isRealTime(Date.parse(session.updatedAt))) && <Time at={nextAt ?? session.updatedAt} />}
          {session.parentId !== null && (
            <span className="one-line">· {t(session.delegated ? 'sessions.delegated' : 'sessions.fork')}</span>
          )}
        </span>
      </button>
      {(pointedAt || isTabStop) && (
        <span className="on-hover">
          <IconButton
            icon={archived ? ArchiveRestore : Archive}
            label={t(archived ? 'archive.restoreNamed' : 'archive.named', { title })}
            hint={t(archived ? 'archive.restore' : 'archive.action')}
            excludeFromTabOrder={!isTabStop}
            onClick={onFirstClick(() => act('archive', [session]))}
          />
        </span>
      )}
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
