import './session-choice.css';
import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from 'react';
import { LONGEST_SESSION_TITLE } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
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

/** "#" at the end of the line offers the sessions. None is taken unless it is chosen, so "flat #4" stays text. */
export function useSessionChoice(line: string, setLine: (line: string) => void, most: number): SessionChoice {
  const [session, setSession] = useState<SessionSummary>();
  const [{ offered, current }, setOffer] = useState({ offered: [] as SessionSummary[], current: -1 });
  const listId = useId();
  const words = most > 0 ? TYPED_NAME.exec(line)?.[1]?.slice(0, LONGEST_SESSION_TITLE) : undefined;
  useEffect(() => {
    if (words === undefined) return setOffer({ offered: [], current: -1 });
    let isLatest = true;
    call('session.matching', { words, most }).then(
      (found) => isLatest && setOffer({ offered: found, current: -1 }),
      // With no list, it is text.
      () => {},
    );
    return () => {
      isLatest = false;
    };
  }, [words, most]);

  const choose = (chosen: SessionSummary | undefined): void => {
    setSession(chosen);
    setLine(line.replace(TYPED_NAME, ''));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, nativeEvent } = event;
    if (offered.length === 0 || nativeEvent.isComposing) return;
    if (key === 'ArrowDown') setOffer({ offered, current: (current + 1) % offered.length });
    else if (key === 'ArrowUp') setOffer({ offered, current: current > 0 ? current - 1 : offered.length - 1 });
    else if (key === 'Escape') setOffer({ offered: [], current: -1 });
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
