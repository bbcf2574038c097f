import { Archive } from 'lucide-react';
import { titleOf } from '../../i18n.ts';
import { projectLabel } from '../../stores/projects.ts';
import './archive.css';
import { type ReactNode, useMemo, useState } from 'react';
import { VList } from 'virtua';
import { t } from '../../../shared/locales/window/index.ts';
import { idleSessions } from '../../../shared/session/idle.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useWork } from '../../stores/work.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { Empty, Page } from '../../ui/Page.tsx';
import { Time } from '../../ui/Time.tsx';
import { isDue, useOpenRows } from '../reminders/open-rows.ts';
import { archiveSessions } from './actions.ts';

const IDLE_DAYS = ['30', '90', '365'] as const;

export function TidyPage(): ReactNode {
  const [days, setDays] = useState<(typeof IDLE_DAYS)[number]>('30');
  const [kept, setKept] = useState<ReadonlySet<string>>(new Set());
  const sessions = useSessions((state) => state.byId);
  const reminders = useReminders((state) => state.byId);
  const due = useOpenRows(isDue);
  const work = useWork((state) => state.bySession);
  const idle = useMemo(
    () =>
      idleSessions(
        sessions,
        reminders.values(),
        [...work.keys(), ...due.map(({ reminder }) => reminder.sessionId)],
        Number(days),
      ),
    [sessions, reminders, work, due, days],
  );
  const chosen = idle.flatMap(({ id }) => (kept.has(id) ? [] : id));

  return (
    <Page icon={Archive} title={t('tidy.heading')}>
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
                {session.project && <span className="muted small one-line">{projectLabel(session.project)}</span>}
                {session.source && <span className="small source-mark">{SOURCE_NAMES[session.source.kind]}</span>}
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
