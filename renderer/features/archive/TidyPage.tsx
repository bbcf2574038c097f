import { titleOf } from '../../i18n.ts';
import './archive.css';
import { t } from 'i18next';
import { type ReactNode, useMemo, useState } from 'react';
import { VList } from 'virtua';
import { DAY, toIso } from '../../../shared/instants.ts';
import { MOST_SESSIONS_AT_ONCE } from '../../../shared/limits.ts';
import { byRecency } from '../../../shared/session/summary.ts';
import { useReminders } from '../../stores/reminders.ts';
import { isPutAway, lineageOf, useSessions } from '../../stores/sessions.ts';
import { useWork } from '../../stores/work.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { Empty, Page } from '../../ui/Page.tsx';
import { Time } from '../../ui/Time.tsx';
import { archiveSessions } from './actions.ts';

const IDLE_DAYS = ['30', '90', '365'] as const;

export function TidyPage(): ReactNode {
  const [days, setDays] = useState<(typeof IDLE_DAYS)[number]>('30');
  const [kept, setKept] = useState<ReadonlySet<string>>(new Set());
  const sessions = useSessions((state) => state.byId);
  const reminders = useReminders((state) => state.bySession);
  const work = useWork((state) => state.bySession);
  const idle = useMemo(() => {
    const since = toIso(Date.now() - Number(days) * DAY);
    const open = [...sessions.values()].filter((session) => !isPutAway(session));
    const inUse = open.filter(
      ({ id, updatedAt, pinnedAt, unread }) =>
        updatedAt > since ||
        pinnedAt ||
        unread ||
        work.has(id) ||
        reminders
          .get(id)
          ?.some((reminder) => reminder.status === 'active' || (!reminder.damaged && reminder.awaitsReview)),
    );
    // A session in use keeps those above it, which would take it along.
    const needed = new Set(inUse.flatMap((session) => (session.delegated ? lineageOf(session) : session)));
    return open
      .filter((session) => !needed.has(session) && !(session.delegated && lineageOf(session).length > 1))
      .sort(byRecency)
      .reverse()
      .slice(0, MOST_SESSIONS_AT_ONCE);
  }, [sessions, reminders, work, days]);
  const chosen = idle.flatMap(({ id }) => (kept.has(id) ? [] : id));

  return (
    <Page title={t('tidy.heading')}>
      <div className="tidy">
        <div className="page-column tidy-bar">
          <p className="muted">{t('tidy.hint')}</p>
          <div className="row wrap">
            <SelectField
              label={t('tidy.idleFor')}
              value={days}
              options={IDLE_DAYS.map((count) => [count, t('tidy.days', { count: Number(count) })])}
              onChange={setDays}
            />
            <span className="grow" />
            <Button
              isDisabled={idle.length === 0}
              onPress={() => setKept(new Set(chosen.length > 0 ? idle.map(({ id }) => id) : []))}
            >
              {t(chosen.length > 0 ? 'tidy.none' : 'tidy.all')}
            </Button>
            <Button look="primary" isDisabled={chosen.length === 0} onPress={() => archiveSessions(chosen)}>
              {t('tidy.archive', { count: chosen.length })}
            </Button>
          </div>
        </div>
        {idle.length === 0 ? (
          <Empty title={t('tidy.empty')} hint={t('tidy.emptyHint')} />
        ) : (
          <VList data={idle} itemSize={36}>
            {(session) => (
              <label key={session.id} className="row page-column tidy-row">
                <input
                  type="checkbox"
                  checked={!kept.has(session.id)}
                  onChange={() => setKept(new Set(kept).symmetricDifference(new Set([session.id])))}
                />
                <span className="grow one-line">{titleOf(session)}</span>
                <span className="muted small">
                  <Time at={session.updatedAt} />
                </span>
              </label>
            )}
          </VList>
        )}
      </div>
    </Page>
  );
}
