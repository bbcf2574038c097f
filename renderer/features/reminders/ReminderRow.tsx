import {
  AlarmClock,
  BellRing,
  CalendarClock,
  Check,
  Flag,
  type LucideIcon,
  Megaphone,
  MessageSquarePlus,
  PhoneOff,
  Quote,
  Repeat,
  Sparkles,
  StickyNote,
} from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import { hasWarnings, WARNING } from '../../../shared/schedule/reminder.ts';
import { isAllDay, repeats } from '../../../shared/schedule/rule.ts';
import { describeDuration, describeRule } from '../../../shared/schedule/wording.ts';
import { language, titleOf } from '../../i18n.ts';
import { type ListedReminder, openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { useWorkIn } from '../../stores/work.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { act, askWhen, inWords } from './actions.ts';
import { RowCheck } from './RowCheck.tsx';
import { RowTime } from './RowTime.tsx';
import { waitingInWords } from './waiting-words.ts';

const LONGEST_HINT = 300;

interface Props {
  row: ListedReminder;
  /** The list's headings give this row's day. */
  underItsDay: boolean;
  hidesList: boolean;
}

function Mark({ icon: Icon, words }: { icon: LucideIcon; words: string }): ReactNode {
  return (
    <span className="mark" role="img" aria-label={words} title={words}>
      <Icon />
    </span>
  );
}

function Marks({ row }: { row: ListedReminder }): ReactNode {
  const { reminder } = row;
  const { id, sessionId, rule, zone, text, quote, action, wakesAgent, nagSeconds, warnSeconds, activeHours } = reminder;
  const deviceZone = useZone();
  const run = useWorkIn(sessionId)?.runs.find(({ reminderId }) => reminderId === id);
  const length = (seconds: number): string => describeDuration(seconds, 2, language);
  const repeat = (): string =>
    [
      describeRule(rule, zone ?? deviceZone, language),
      zone && zone !== deviceZone && `(${zone})`,
      activeHours && `· ${t('reminders.activeHours', { ...activeHours })}`,
    ]
      .filter(Boolean)
      .join(' ');
  return (
    <>
      {reminder.flagged && <Mark icon={Flag} words={t('reminders.flaggedMark')} />}
      {text && <Mark icon={StickyNote} words={text.slice(0, LONGEST_HINT)} />}
      {quote && <Mark icon={Quote} words={`“${quote.text.slice(0, LONGEST_HINT)}”`} />}
      {row.state === 'snoozed' && !row.allDay && <Mark icon={AlarmClock} words={t('reminders.snoozed')} />}
      {reminder.inNewSession && <Mark icon={MessageSquarePlus} words={t('reminders.inNewSession')} />}
      {reminder.offPhone && <Mark icon={PhoneOff} words={t('phone.keptOff')} />}
      {row.postponed && repeats(rule) && <Mark icon={CalendarClock} words={t('reminders.postponedMark')} />}
      {repeats(rule) && <Mark icon={Repeat} words={repeat()} />}
      {nagSeconds && <Mark icon={BellRing} words={t('reminders.nags', { duration: length(nagSeconds) })} />}
      {hasWarnings(reminder) && (
        <Mark
          icon={Megaphone}
          words={warnSeconds ? t('reminders.warns', { duration: length(warnSeconds) }) : t('form.warn.calendar')}
        />
      )}
      {action === 'ask' && <Mark icon={Sparkles} words={t(wakesAgent ? 'agents.wakes' : 'reminders.asks')} />}
      {run && <span className="tag">{t(`history.runs.${run.state}`)}</span>}
    </>
  );
}

/** What the row must say beyond its title. How late it rang is in its history. */
export function RowRemarks({ row }: { row: ListedReminder }): ReactNode {
  const { reminder, state, delivery, count = 1, readOnly } = row;
  if (reminder.damaged) return state === 'paused' && <span className="aside one-line">{t('reminders.damaged')}</span>;
  if (reminder.awaitsReview && !reminder.needsNewTime && !readOnly) {
    return (
      <Button look="chip" onPress={() => openDialog({ kind: 'review' })}>
        {t('reminders.review')}
      </Button>
    );
  }
  if (reminder.needsNewTime && !readOnly && state === 'paused') {
    return (
      <span title={t('reminders.needsNewTime')}>
        <Button look="chip" onPress={({ target }) => askWhen([row], target)}>
          {t('reminders.reschedule')}
        </Button>
      </span>
    );
  }
  if (reminder.toCheck && !readOnly && state !== 'done') {
    const { id, title, toCheck } = reminder;
    const confirm = (): Promise<void> =>
      act([{ id, title }], { type: 'confirmTime' }, (what) => t('reminders.timeConfirmed', { what }), true);
    return (
      <>
        <Button look="chip" onPress={({ target }) => askWhen([row], target)}>
          <span className="one-line">{t('reminders.toCheck', { words: toCheck })}</span>
        </Button>
        <IconButton icon={Check} label={t('reminders.confirmTime')} onPress={() => orReport(confirm())} />
      </>
    );
  }
  const words = [
    reminder.needsNewTime ? t('reminders.needsNewTime') : reminder.status === 'paused' && t('reminders.paused'),
    state === 'ended' && t('reminders.endedMark'),
    reminder.proposed && state !== 'done' && t('needs.proposedMark'),
    ...waitingInWords(reminder),
    count > 1 && t('agenda.times', { count }),
    row.joined && t('reminders.joined', { count: row.joined }),
    row.occurrenceId !== WARNING &&
      row.warning &&
      row.warning.scheduledAt !== row.at &&
      t('reminders.warningOf', { time: inWords(row.warning.scheduledAt, isAllDay(reminder.rule)) }),
    ...(delivery && state === 'due'
      ? remarksOn({ ...delivery, deliveredAt: delivery.ringsAt, warnsOf: undefined, isDeadline: undefined }, language)
      : []),
  ].filter(Boolean);
  return (
    words.length > 0 && (
      <span className="aside one-line" title={words.join('\n')}>
        {words.join(' · ')}
      </span>
    )
  );
}

function ListName({ id, title }: { id: string; title: string }): ReactNode {
  const session = useSessions((state) => state.byId.get(id));
  const name = session && !session.isInbox && titleOf(session);
  return name && name !== title && <span className="session-name one-line">{name}</span>;
}

/** One line: the checkbox, the title, quiet marks and its list, and the time at the right. */
export const ReminderRow = memo(function ReminderRow({ row, underItsDay, hidesList }: Props): ReactNode {
  const { reminder } = row;
  // A session's snooze is called what its session is called now.
  const snoozed = useSessions(({ byId }) =>
    reminder.wakesSession && !reminder.titleEdited ? byId.get(reminder.sessionId) : undefined,
  );
  const title = snoozed ? titleOf(snoozed) : reminder.title;
  return (
    <div className="reminder-line">
      <RowCheck row={row} />
      <span className="row-title one-line" dir="auto" title={title}>
        {title}
      </span>
      <Marks row={row} />
      {!hidesList && !snoozed && <ListName id={reminder.sessionId} title={title} />}
      <RowRemarks row={row} />
      <span className="grow" />
      <RowTime row={row} underItsDay={underItsDay} />
    </div>
  );
});
