import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { AgentActivity } from '../../../shared/session/activity.ts';
import { inWords } from '../reminders/actions.ts';

/** What is asked, what went wrong, or when the limit resets. */
export function ActivityDetail({ activity: { detail, reason, resetsAt } }: { activity: AgentActivity }): ReactNode {
  const words = resetsAt ? t('needs.resetsAt', { time: inWords(resetsAt) }) : detail;
  return (
    words && (
      <span className="muted small agent-detail" dir="auto" data-reason={reason} title={words}>
        {words}
      </span>
    )
  );
}
