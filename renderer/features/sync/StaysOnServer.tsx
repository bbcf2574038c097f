import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SyncItem } from '../../../shared/sync.ts';
import { inWords } from '../reminders/actions.ts';

interface Props {
  items: SyncItem[];
  newIds: string[];
  removes: boolean;
  onChange(removes: boolean): void;
}

/** In the archive dialog: what other devices will go on doing with a synced list. */
export function StaysOnServer({ items, newIds, removes, onChange }: Props): ReactNode {
  const { lists = [], ringing = [] } = Object.groupBy(items, ({ isList }) => (isList ? 'lists' : 'ringing'));
  if (lists.length === 0) return null;
  return (
    <>
      <p>
        {t(removes ? 'sync.archiveRemoves' : 'sync.archiveEnds', {
          names: lists.map(({ label }) => `“${label}”`).join(', '),
        })}{' '}
        {ringing.length > 0 && !removes && t('sync.goOnRinging', { count: ringing.length })}
      </p>
      {ringing.length > 0 && !removes && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard
        <ul className="plain-list boxed-list going-on" aria-label={t('sync.heading')} tabIndex={0}>
          {ringing.map(({ id, label, nextAt }) => (
            <li key={id} className="row">
              <span className="grow user-text">{label}</span>
              {newIds.includes(id) && <span className="badge">{t('archive.new')}</span>}
              <span className="muted small">{inWords(nextAt ?? null)}</span>
            </li>
          ))}
        </ul>
      )}
      <label className="row">
        <input type="checkbox" checked={removes} onChange={({ target }) => onChange(target.checked)} />
        {t('sync.removeThere')}
      </label>
    </>
  );
}
