import { type KeyboardEvent, type MouseEvent, type ReactNode, useRef, useState } from 'react';
import { isRealTime } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { showReminder } from '../../stores/navigation.ts';
import { useReminderAbout } from '../../stores/reminders.ts';
import { findSession } from '../../stores/sessions.ts';
import { useTranscript } from '../../stores/transcript.ts';
import { showContextMenu } from '../../ui/ActionMenu.tsx';
import { IconButton, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { inWords } from '../reminders/actions.ts';
import { messageActions } from './message-actions.ts';
import type { Row } from './rows.ts';
import './message.css';

interface Props {
  row: Row;
  className: string;
  /** One with a name is something that was said, and has a line of buttons beneath it. */
  label?: string;
  children: ReactNode;
}

function DogEar({ id }: { id: string | undefined }): ReactNode {
  const view = useReminderAbout(useTranscript((state) => state.sessionId) ?? '', id);
  if (!view) return null;
  const words = [t('message.dogEar', { title: view.reminder.title }), view.at && inWords(view.at, view.allDay)]
    .filter(Boolean)
    .join(' · ');
  const { id: reminderId, sessionId, quote } = view.reminder;
  const isAbove = sessionId === quote?.sessionId && findSession(sessionId)?.layout !== 'list';
  return (
    <button
      type="button"
      className="dog-ear"
      aria-label={words}
      title={words}
      onClick={() => showReminder(reminderId, isAbove)}
    />
  );
}

/** What every message can do: by its buttons, its context menu, and keys while it has the focus. */
export function Message({ row, className, label, children }: Props): ReactNode {
  const { item, tokens, isEdited } = row;
  const element = useRef<HTMLElement & HTMLDivElement>(null);
  // The buttons cost more to draw than most messages do.
  const [wasReached, setWasReached] = useState(false);
  const isEditing = useTranscript(({ editing }) => editing.has(item.seq));
  const selected = (): string => {
    const selection = getSelection();
    return selection && element.current?.contains(selection.anchorNode) ? selection.toString().trim() : '';
  };
  const onContextMenu = (event: MouseEvent): void => {
    if (isEditing || event.defaultPrevented) return;
    event.preventDefault();
    const words = selected();
    showContextMenu(messageActions(row, () => words));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== element.current || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const pressed = event.key === 'Backspace' ? 'DELETE' : event.key.toUpperCase();
    const action = messageActions(row, selected).find(({ key }) => key.toUpperCase() === pressed);
    if (action) event.preventDefault();
    action?.run();
  };
  const Tag = label ? 'article' : 'div';
  return (
    <Tag
      ref={element}
      className={`message ${className}`}
      aria-label={label}
      data-seq={item.seq}
      tabIndex={-1}
      onPointerMove={() => setWasReached(true)}
      onFocus={() => setWasReached(true)}
      onContextMenu={onContextMenu}
      onKeyDown={onKeyDown}
    >
      {children}
      <DogEar id={item.id} />
      {label && !isEditing && (
        <div className="row muted small message-tools">
          {wasReached && (
            <>
              {messageActions(row, selected).map(({ id, icon, label: name, key, run }) => (
                <IconButton key={id} icon={icon} label={name} hint={`${name} (${key})`} onClick={onFirstClick(run)} />
              ))}
              <span>
                {isRealTime(item.time) && <Time at={item.time} />}
                {isEdited && ` · ${t('message.wasEdited')}`}
                {tokens > 0 && ` · ${t('turn.tokens', { count: tokens })}`}
              </span>
            </>
          )}
        </div>
      )}
    </Tag>
  );
}
