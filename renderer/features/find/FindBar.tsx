import { useAnswer } from '../../queries.ts';
import './find.css';
import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { LONGEST_SEARCH } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { Matches } from '../../../shared/session/find.ts';
import { call } from '../../api.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useTranscript } from '../../stores/transcript.ts';
import { IconButton } from '../../ui/Button.tsx';
import { isForInputMethod } from '../../ui/keys.ts';
import { currentMessage } from '../transcript/message-focus.ts';
import { useFind } from './find-state.ts';

interface Found {
  words: string;
  matches: Matches;
}

function countOf(matches: Matches): number {
  return matches.reduce((sum, [, count]) => sum + count, 0);
}

function reveal({ words, matches }: Found, place: number): void {
  let skip = place;
  const match = matches.find(([, count]) => {
    skip -= count;
    return skip < 0;
  });
  useSessions.setState({ revealing: match ? { seq: match[0], words, skip: skip + match[1] } : null });
}

const NOTHING: Found = { words: '', matches: [] };

/** It asks again as the log grows. */
function useMatches(sessionId: string, words: string): Found {
  const version = useTranscript(({ to, hasLater, revisions }) => `${hasLater || to} ${revisions.length}`);
  const ask = async (): Promise<Found> => ({
    words,
    matches: words.trim() ? await call('session.find', { sessionId, words }) : [],
  });
  return useAnswer(['session.find', sessionId, words, version], ask, { keepsLast: true }).answer ?? NOTHING;
}

function Bar({ sessionId }: { sessionId: string }): ReactNode {
  const { words, requests } = useFind();
  const found = useMatches(sessionId, words);
  const revealing = useSessions((state) => state.revealing);
  const field = useRef<HTMLInputElement>(null);
  const total = countOf(found.matches);
  const place = countOf(found.matches.filter(([seq]) => seq < (revealing?.seq ?? 0))) + (revealing?.skip ?? 0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each request takes the focus again
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [requests]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new words move the view, and a log that grows does not
  useEffect(() => {
    if (!found.words) return;
    const here = revealing?.words ? revealing.seq : Number(currentMessage()?.dataset.seq ?? 0);
    const before = found.matches.filter(([seq]) => seq <= here);
    reveal(found, countOf(before.slice(0, -1)));
  }, [found.words]);

  const step = (by: number): void => reveal(found, (place + by + total) % (total || 1));
  const close = (): void => {
    const message = document.querySelector(`[data-seq="${revealing?.seq}"]`)?.closest<HTMLElement>('.message');
    useFind.setState({ isOpen: false });
    useSessions.setState({ revealing: null });
    (message ?? document.querySelector<HTMLElement>('.composer textarea'))?.focus({ preventScroll: true });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isForInputMethod(event)) return;
    if (event.key === 'Escape') close();
    if (event.key === 'Enter' && event.target === field.current) step(event.shiftKey ? -1 : 1);
  };
  const change = (typed: string): void => {
    useFind.setState({ words: typed });
    if (!typed) useSessions.setState({ revealing: null });
  };
  return (
    <search
      className="row find-bar"
      aria-label={t('commands.find')}
      aria-busy={found.words !== words}
      onKeyDown={onKeyDown}
    >
      <input
        ref={field}
        className="input grow"
        aria-label={t('commands.find')}
        placeholder={t('commands.find')}
        spellCheck={false}
        maxLength={LONGEST_SEARCH}
        value={words}
        onChange={({ target }) => change(target.value)}
      />
      <output className="muted small">
        {found.words.trim() &&
          (total > 0 ? t('find.count', { place: Math.min(place + 1, total), total }) : t('find.none'))}
      </output>
      <IconButton icon={ChevronUp} label={t('find.previous')} isDisabled={total === 0} onPress={() => step(-1)} />
      <IconButton icon={ChevronDown} label={t('find.next')} isDisabled={total === 0} onPress={() => step(1)} />
      <IconButton icon={X} label={t('find.close')} onPress={close} />
    </search>
  );
}

export function FindBar({ sessionId }: { sessionId: string }): ReactNode {
  const isOpen = useFind((state) => state.isOpen);
  useEffect(() => () => useFind.setState({ isOpen: false }), []);
  return isOpen && <Bar sessionId={sessionId} />;
}
