import './sessions.css';
import { type ReactNode, useId } from 'react';
import { LONGEST_SEARCH } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { Days } from '../../../shared/search.ts';
import { dateInWords } from '../../ui/time-words.ts';
import type { ReadDays } from './use-days.ts';

function inWords({ first, last }: Days): string {
  const [from = '', to = ''] = [first, last].map((date) =>
    date ? dateInWords(date, { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' }) : '',
  );
  if (!from || !to) return from ? t('filters.since', { date: from }) : t('filters.until', { date: to });
  return from === to ? from : `${from} – ${to}`;
}

interface Props {
  typed: string;
  read: ReadDays;
  onChange(typed: string): void;
}

/** Takes a day or a stretch in words, and shows how it was read. */
export function DaysField({ typed, read: { days, error }, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <>
      <input
        type="search"
        className="days-field"
        aria-label={t('filters.date')}
        aria-describedby={`${id}-read`}
        aria-invalid={error !== undefined}
        placeholder={t('filters.anyDate')}
        data-set={days && true}
        list={id}
        spellCheck={false}
        maxLength={LONGEST_SEARCH}
        value={typed}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={id}>
        {t('filters.usualDays')
          .split(';')
          .map((words) => (
            <option key={words} value={words} />
          ))}
      </datalist>
      <span id={`${id}-read`} className="muted small days-read" aria-live="polite">
        {error ?? (days && inWords(days))}
      </span>
    </>
  );
}
