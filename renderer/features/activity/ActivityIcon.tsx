import './activity.css';
import { CircleAlert, CircleCheck, Hand, Hourglass, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { type AgentActivity, stateInWords } from '../../../shared/session/activity.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { say } from '../../i18n.ts';

const ICONS = { working: LoaderCircle, waiting: Hand, finished: CircleCheck, failed: CircleAlert, limited: Hourglass };

/** With `agent`, it is named for a screen reader. Without, words stand beside it. */
export function ActivityIcon({ activity, agent }: { activity: AgentActivity; agent?: SourceKind | null }): ReactNode {
  const Icon = ICONS[activity.state];
  const named = agent !== undefined && {
    role: 'img',
    'aria-hidden': false,
    'aria-label': say(stateInWords(activity, agent)),
  };
  return (
    <Icon
      className={`activity-icon${activity.state === 'working' ? ' spinning' : ''}`}
      data-state={activity.state}
      {...named}
    />
  );
}
