import { t } from 'i18next';
import { type ReactNode, useMemo } from 'react';
import { VList } from 'virtua';
import type { Delivery, Reminder } from '../../../shared/schedule/reminder.ts';
import { useDue } from '../../stores/due.ts';
import { soonestFirst, useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { Empty } from '../../ui/Page.tsx';
import { useNow } from '../../ui/Time.tsx';
import { dateIn } from '../../ui/time-words.ts';
import { DueCard } from '../reminders/DueCard.tsx';
import { ReminderRow } from '../reminders/ReminderRow.tsx';
import { SessionLink } from './SessionLink.tsx';

const GROUPS = ['overdue', 'today', 'upcoming', 'off'] as const;
type Group = (typeof GROUPS)[number];
type Line = Group | Reminder | Delivery;

function groupOf({ nextAt }: Reminder, now: number, zone: string): Group {
  if (nextAt === null) return 'off';
  if (Date.parse(nextAt) < now) return 'overdue';
  return dateIn(Date.parse(nextAt), zone) === dateIn(now, zone) ? 'today' : 'upcoming';
}

function LineView({ line }: { line: Line }): ReactNode {
  if (typeof line === 'string') return <h2 className="agenda-heading">{t(`agenda.${line}`)}</h2>;
  if ('reminderId' in line) {
    return (
      <DueCard item={line}>
        <SessionLink sessionId={line.sessionId} messageSeq={line.messageSeq} />
      </DueCard>
    );
  }
  return (
    <ReminderRow reminder={line} mode="editable">
      <SessionLink sessionId={line.sessionId} />
    </ReminderRow>
  );
}

function keyOf(line: Line): string {
  if (typeof line === 'string') return line;
  return 'reminderId' in line ? `due ${line.reminderId}` : line.id;
}

export function AgendaList(): ReactNode {
  const reminders = useReminders((state) => state.byId);
  const sessions = useSessions((state) => state.byId);
  const due = useDue((state) => state.items);
  const [now, zone] = [useNow(), useZone()];
  const lines = useMemo(() => {
    const listed = [...reminders.values()].filter(
      ({ status, sessionId }) => status !== 'ended' && !sessions.get(sessionId)?.archived,
    );
    const groups = Object.groupBy(listed.sort(soonestFirst), (reminder) => groupOf(reminder, now, zone));
    return GROUPS.flatMap((group): Line[] => {
      const members = [...(group === 'overdue' ? due : []), ...(groups[group] ?? [])];
      return members.length > 0 ? [group, ...members] : [];
    });
  }, [reminders, sessions, due, now, zone]);

  if (lines.length === 0) return <Empty title={t('agenda.none')} hint={t('agenda.noneHint')} />;
  return (
    <VList data={lines}>
      {(line) => (
        <div key={keyOf(line)} className="page-column">
          <LineView line={line} />
        </div>
      )}
    </VList>
  );
}
