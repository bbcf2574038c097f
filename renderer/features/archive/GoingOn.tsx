import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { AgentWorkItem } from '../../../shared/session/activity.ts';
import type { SessionActivity } from '../../../shared/workspace.ts';
import { say, translate } from '../../i18n.ts';
import { inWords } from '../reminders/actions.ts';
import { itemsIn, nameSessions } from './actions.ts';

interface Props {
  sessions: SessionActivity[];
  /** Whether each is to name its session. */
  isGrouped: boolean;
  newIds: string[];
}

/** The work in other programs, which archiving names and cannot stop. A kind that is not known here has only its labels. */
export function GoingOn({ sessions: all, isGrouped, newIds }: Props): ReactNode {
  const sessions = all.map((one) => ({ ...one, activity: one.activity.filter(({ kind }) => kind !== 'sync') }));
  if (itemsIn(sessions).length === 0) return null;
  return (
    <>
      <p>{t('needs.goesOn')}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard */}
      <ul className="plain-list boxed-list going-on" aria-label={t('needs.goesOn')} tabIndex={0}>
        {sessions.flatMap((session) =>
          (itemsIn([session]) as Partial<AgentWorkItem>[]).map(
            ({ id = '', label = '', wording, nextAt, howToStopWording }) => (
              <li key={`${session.sessionId} ${id}`} className="row">
                <div className="grow">
                  <p className="user-text card-title">{translate(label, { wording })}</p>
                  <p className="muted small user-text">
                    {[
                      isGrouped && nameSessions([session.sessionId]),
                      nextAt && t('needs.aboutTime', { time: inWords(nextAt) }),
                      howToStopWording && say(howToStopWording),
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                  </p>
                </div>
                {newIds.includes(id) && <span className="badge">{t('archive.new')}</span>}
              </li>
            ),
          ),
        )}
      </ul>
    </>
  );
}
