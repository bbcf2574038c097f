import '../activity/activity.css';
import { CalendarClock } from 'lucide-react';
import { useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { titleOf } from '../../i18n.ts';
import { selectSession } from '../../stores/navigation.ts';
import { useSessions } from '../../stores/sessions.ts';
import type { ListItem } from '../reminder-list/list-items.tsx';
import { inWords } from '../reminders/actions.ts';

/** The agents' own tasks, soonest first. Archiving does not stop them, so those of archived sessions are here too. */
export function useAgentSchedules(): ListItem[] {
  const byId = useSessions((state) => state.byId);
  return useMemo(
    () =>
      [...byId.values().filter(({ agentSchedules }) => agentSchedules.length > 0)]
        .flatMap((session) => session.agentSchedules.map((task) => ({ session, ...task })))
        .sort((left, right) => ((left.nextAt ?? '~') < (right.nextAt ?? '~') ? -1 : 1))
        .map(({ session, id, label, nextAt }) => {
          const title = session.archived ? t('needs.inArchive', { title: titleOf(session) }) : titleOf(session);
          const content = (
            <div key={id} className="row agent-row">
              <CalendarClock />
              <button type="button" className="row grow" onClick={() => selectSession(session.id)}>
                <span className="one-line" dir="auto" title={label}>
                  {label}
                </span>
                <span className="one-line muted small">
                  {[session.source && SOURCE_NAMES[session.source.kind], title].join(' · ')}
                </span>
              </button>
              {nextAt && <span className="row-time">{t('needs.aboutTime', { time: inWords(nextAt) })}</span>}
            </div>
          );
          return { key: `task ${session.id} ${id}`, content };
        }),
    [byId],
  );
}
