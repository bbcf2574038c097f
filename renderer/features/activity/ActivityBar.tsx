import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { needsUser, stateInWords } from '../../../shared/session/activity.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { say } from '../../i18n.ts';
import { useWorkIn } from '../../stores/work.ts';
import { Time } from '../../ui/Time.tsx';
import { inWords } from '../reminders/actions.ts';
import { ActivityDetail } from './ActivityDetail.tsx';
import { ActivityIcon } from './ActivityIcon.tsx';
import { WaitOffer } from './WaitOffer.tsx';

/** Under a followed session's title: what its agent waits for, and what it has scheduled. */
export function ActivityBar({ session }: { session: SessionSummary }): ReactNode {
  const { id, source, activity, agentSchedules } = session;
  // A call that waits for an answer in Dogear has its own card.
  const isAskedHere = Boolean(useWorkIn(id)?.approval);
  const need = needsUser(activity) && !isAskedHere && activity;
  if (!source || (!need && agentSchedules.length === 0)) return null;
  const name = SOURCE_NAMES[source.kind];
  return (
    <div className="activity-bar" role="status" tabIndex={agentSchedules.length > 2 ? 0 : undefined}>
      {need && (
        <div className="row agent-row">
          <ActivityIcon activity={need} />
          <div className="grow">
            {say(stateInWords(need, source.kind))}
            {need.state === 'waiting' && <span className="muted"> · {t('needs.answerThere', { name })}</span>}
            <ActivityDetail activity={need} />
          </div>
          <WaitOffer session={session} />
          <span className="row-time">
            <Time at={need.since} />
          </span>
        </div>
      )}
      {agentSchedules.map(({ id: taskId, label, nextAt }) => (
        <div key={taskId} className="row agent-row">
          <CalendarClock />
          <span className="grow one-line" title={label}>
            {t('needs.scheduled', { name, label })}
          </span>
          {nextAt && <span className="row-time">{t('needs.aboutTime', { time: inWords(nextAt) })}</span>}
        </div>
      ))}
    </div>
  );
}
