import { fold } from '../../../shared/search.ts';
import { useCall } from '../../queries.ts';
import './session-choice.css';
import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { LONGEST_SESSION_TITLE } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { titleOf } from '../../i18n.ts';

const TYPED_NAME = /(?<=^|[\s\p{Script=Han}])#([^#]*)$/u;

interface SessionChoice {
  session: SessionSummary | undefined;
  forget(): void;
  /** For the line. `onKeyDown` prevents the default of the keys that it takes. */
  inputProps: { onKeyDown(event: KeyboardEvent): void; 'aria-controls'?: string; 'aria-activedescendant'?: string };
  /** The sessions on offer, while there are any. */
  list: ReactNode;
  chip: ReactNode;
}

/** "#" at the end of the line offers the sessions. Only a list's whole name counts without being chosen, so "flat #4" stays text. */
export function useSessionChoice(line: string, setLine: (line: string) => void, most: number): SessionChoice {
  const [session, setSession] = useState<SessionSummary>();
  const [pointed, setPointed] = useState({ line: '', index: -1, isDismissed: false });
  const listId = useId();
  const words = TYPED_NAME.exec(line)?.[1]?.slice(0, LONGEST_SESSION_TITLE);
  const found = useCall(
    'session.matching',
    { words: words ?? '', most },
    { enabled: words !== undefined, keepsLast: true, isQuiet: true },
  );
  const { index: current, isDismissed } = pointed.line === line ? pointed : { index: -1, isDismissed: false };
  // The answer may still be that to fewer letters.
  const offered =
    words === undefined || isDismissed ? [] : (found ?? []).filter((one) => fold(titleOf(one)).includes(fold(words)));
  const pointAt = (index: number): void => setPointed({ line, index, isDismissed: false });

  const choose = (chosen: SessionSummary | undefined): void => {
    setSession(chosen);
    setLine(line.replace(TYPED_NAME, ''));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, nativeEvent } = event;
    if (offered.length === 0 || nativeEvent.isComposing) return;
    if (key === 'ArrowDown') pointAt((current + 1) % offered.length);
    else if (key === 'ArrowUp') pointAt(current > 0 ? current - 1 : offered.length - 1);
    else if (key === 'Escape') setPointed({ line, index: -1, isDismissed: true });
    else if ((key === 'Tab' && !shiftKey) || (key === 'Enter' && current >= 0)) choose(offered[Math.max(current, 0)]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const list = offered.length > 0 && (
    <div id={listId} role="listbox" className="session-offer" aria-label={t('reminders.moveTo')}>
      {offered.map((one, index) => (
        <button
          key={one.id}
          id={`${listId}-${index}`}
          type="button"
          role="option"
          tabIndex={-1}
          className="row"
          aria-selected={index === current}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => choose(one)}
        >
          <span className="grow one-line">#{titleOf(one)}</span>
          {index === Math.max(current, 0) && (
            <span className="muted small" aria-hidden>
              {t('form.tabChooses')}
            </span>
          )}
        </button>
      ))}
    </div>
  );
  const chip = session && (
    <button
      type="button"
      className="row session-chip"
      aria-label={t('form.notIn', { title: titleOf(session) })}
      onClick={() => setSession(undefined)}
    >
      <span className="one-line">#{titleOf(session)}</span>
      <X />
    </button>
  );
  const active = list && {
    'aria-controls': listId,
    ...(current >= 0 && { 'aria-activedescendant': `${listId}-${current}` }),
  };
  return { session, forget: () => setSession(undefined), inputProps: { onKeyDown, ...active }, list, chip };
}
