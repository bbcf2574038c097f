import '../activity/activity.css';
import type { ReactNode } from 'react';
import { MINUTE } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { Worked } from '../../../shared/search.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { titleOf } from '../../i18n.ts';
import { selectSession } from '../../stores/navigation.ts';
import { placeOf } from '../../stores/projects.ts';
import { findSession, lineageOf } from '../../stores/sessions.ts';
import { clockTime, startOfDay } from '../../ui/time-words.ts';
import type { ListItem } from '../reminder-list/list-items.tsx';
import { SessionIcon } from '../sessions/SessionIcon.tsx';

interface DayOfWork {
  session: SessionSummary;
  from: number;
  to: number;
  zone: string;
}

function WorkedRow({ session, from, to, zone }: DayOfWork): ReactNode {
  const facts = [session.source && SOURCE_NAMES[session.source.kind], placeOf(session)].filter(Boolean);
  return (
    <div className="row agent-row worked-row">
      <SessionIcon session={session} />
      <button type="button" className="row grow" onClick={() => selectSession(session.id)}>
        <span className="one-line" dir="auto">
          {titleOf(session)}
        </span>
        {session.archived && <span className="tag">{t('sessions.shelves.archived')}</span>}
        <span className="grow one-line muted small">{facts.join(' · ')}</span>
      </button>
      <span className="row-time">{`${clockTime(from, zone)}–${clockTime(to, zone)}`}</span>
    </div>
  );
}

/** One row for each session on each day that it was worked on. A subagent's work is its parent's. */
export function workedRows(work: Worked['work'], zone: string): (ListItem & { time: number })[] {
  const days = new Map<string, DayOfWork>();
  let day = Infinity;
  for (const { sessionId, at } of work) {
    const lineage = lineageOf(findSession(sessionId));
    const session = lineage.find(({ delegated }) => !delegated) ?? lineage.at(-1);
    if (!session) continue;
    if (at < day) day = startOfDay(at, zone);
    const key = `worked ${day} ${session.id}`;
    days.set(key, {
      session,
      from: at,
      to: days.get(key)?.to ?? Math.max(at + 1, Math.min(at + 15 * MINUTE, Date.now())),
      zone,
    });
  }
  return [...days].map(([key, one]) => ({ key, time: one.to - 1, content: <WorkedRow {...one} /> }));
}
