import {
  AlarmClock,
  BellRing,
  CalendarClock,
  Ellipsis,
  type LucideIcon,
  Megaphone,
  MessageSquarePlus,
  MessageSquareText,
  Pencil,
  PhoneOff,
  Repeat,
  Sparkles,
  X,
} from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import { CAPTURE_SESSION_TITLE, type Reminder, WARNING } from '../../../shared/schedule/reminder.ts';
import { isAllDay } from '../../../shared/schedule/rule.ts';
import { describeDuration, describeRule } from '../../../shared/schedule/wording.ts';
import { language, titleOf } from '../../i18n.ts';
import { type ListedReminder, openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { useWorkIn } from '../../stores/work.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import {
  allows,
  askWhen,
  edit,
  inWords,
  markDone,
  mayPostpone,
  moreActions,
  postponeActions,
  showInSession,
  toggleDone,
} from './actions.ts';

interface Props {
  row: ListedReminder;
  isCursor: boolean;
  /** The list's headings give this row's day. */
  underItsDay: boolean;
  /** The list is beside one session, so the row neither names it nor leads to it. */
  inSession: boolean;
}

function isWarning({ occurrenceId }: ListedReminder): boolean {
  return occurrenceId === WARNING;
}

function Mark({ icon: Icon, words }: { icon: LucideIcon; words: string }): ReactNode {
  return (
    <span className="mark" role="img" aria-label={words} title={words}>
      <Icon />
    </span>
  );
}

function Marks({ reminder, row }: { reminder: Reminder; row: ListedReminder }): ReactNode {
  const { id, sessionId, rule, zone, action, wakesAgent, nagSeconds, warnSeconds, activeHours } = reminder;
  const deviceZone = useZone();
  const run = useWorkIn(sessionId)?.runs.find(({ reminderId }) => reminderId === id);
  const length = (seconds: number): string => describeDuration(seconds, 2, language);
  const repeat = [
    describeRule(rule, zone ?? deviceZone, language),
    zone && zone !== deviceZone && `(${zone})`,
    activeHours && `· ${t('reminders.activeHours', { ...activeHours })}`,
  ];
  return (
    <>
      {row.state === 'snoozed' && <Mark icon={AlarmClock} words={t('reminders.snoozed')} />}
      {reminder.inNewSession && <Mark icon={MessageSquarePlus} words={t('reminders.inNewSession')} />}
      {reminder.offPhone && <Mark icon={PhoneOff} words={t('phone.keptOff')} />}
      {row.postponed && <Mark icon={CalendarClock} words={t('reminders.postponedMark')} />}
      {rule.kind !== 'once' && rule.kind !== 'someday' && (
        <Mark icon={Repeat} words={repeat.filter(Boolean).join(' ')} />
      )}
      {nagSeconds && <Mark icon={BellRing} words={t('reminders.nags', { duration: length(nagSeconds) })} />}
      {warnSeconds && <Mark icon={Megaphone} words={t('reminders.warns', { duration: length(warnSeconds) })} />}
      {action === 'ask' && <Mark icon={Sparkles} words={t(wakesAgent ? 'agents.wakes' : 'reminders.asks')} />}
      {run && <span className="tag">{t(`history.runs.${run.state}`)}</span>}
    </>
  );
}

/** What the row has to say beyond its title, most pressing first. */
function Aside({ row }: { row: ListedReminder }): ReactNode {
  const { reminder, state, delivery, count = 1, readOnly } = row;
  if (reminder.damaged)
    return state === 'paused' && <span className="aside one-line damaged">{t('reminders.damaged')}</span>;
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
        <Button look="chip" onPress={() => (reminder.awaitsReview ? edit(row) : askWhen([row]))}>
          {t('reminders.reschedule')}
        </Button>
      </span>
    );
  }
  const words = [
    reminder.needsNewTime ? t('reminders.needsNewTime') : reminder.status === 'paused' && t('reminders.paused'),
    count > 1 && t('agenda.times', { count }),
    row.joined && t('reminders.joined', { count: row.joined }),
    isWarning(row)
      ? t('form.warn.label')
      : row.warning &&
        row.warning.scheduledAt !== row.at &&
        t('reminders.warningOf', { time: inWords(row.warning.scheduledAt, isAllDay(reminder.rule)) }),
    // The row's time says how late it is.
    ...(delivery && state === 'due'
      ? remarksOn({ ...delivery, deliveredAt: delivery.ringsAt, warnsOf: undefined }, language)
      : []),
    reminder.text.slice(0, 300),
    reminder.quote && `“${reminder.quote.text.slice(0, 300)}”`,
  ].filter(Boolean);
  return (
    <span className="aside one-line" data-problem={delivery?.problem ? '' : undefined} title={words.join('\n')}>
      {words.join(' · ')}
    </span>
  );
}

function SessionName({ id }: { id: string }): ReactNode {
  const session = useSessions((state) => state.byId.get(id));
  return (
    session &&
    session.title !== CAPTURE_SESSION_TITLE && <span className="session-name one-line">{titleOf(session)}</span>
  );
}

function RowButtons({ row, inSession }: Pick<Props, 'row' | 'inSession'>): ReactNode {
  const { title } = row.reminder;
  const isQuoting = row.reminder.quote !== undefined && !row.isResult;
  return (
    <span className="row-buttons">
      {mayPostpone(row) && (
        <ActionMenu actions={() => postponeActions([row])}>
          <IconButton
            icon={CalendarClock}
            label={t('postpone.named', { title })}
            hint={`${t('postpone.action')} (P)`}
          />
        </ActionMenu>
      )}
      {allows(row, 'edit') && (
        <IconButton
          icon={Pencil}
          label={t('reminders.editNamed', { title })}
          hint={`${t('reminders.edit')} (E)`}
          onPress={() => edit(row)}
        />
      )}
      {(!inSession || isQuoting) && (
        <IconButton
          icon={MessageSquareText}
          label={t(isQuoting ? 'message.showNamed' : 'reminders.openNamed', { title })}
          hint={`${t(isQuoting ? 'message.show' : 'reminders.open')} (Enter)`}
          onPress={() => showInSession(row)}
        />
      )}
      {!row.readOnly && (
        <ActionMenu actions={() => moreActions(row)}>
          <IconButton icon={Ellipsis} label={t('reminders.more', { title })} />
        </ActionMenu>
      )}
    </span>
  );
}

/** One line: a checkbox, the time, the title, and quiet marks. */
export const ReminderRow = memo(function ReminderRow({ row, isCursor, underItsDay, inSession }: Props): ReactNode {
  // The buttons cost more to draw than all the rest, and show only under the pointer or the cursor.
  const [wasPointedAt, setWasPointedAt] = useState(false);
  const { reminder, state, at, allDay } = row;
  const isDone = state === 'done';
  const hasDay = !isWarning(row) && underItsDay;
  // A session's snooze is called what its session is called now.
  const session = useSessions(({ byId }) =>
    reminder.wakesSession && !reminder.titleEdited ? byId.get(reminder.sessionId) : undefined,
  );
  const title = session ? titleOf(session) : reminder.title;
  return (
    <div className="reminder-line" onPointerMove={() => setWasPointedAt(true)}>
      {isWarning(row) ? (
        <button
          type="button"
          className="dismiss"
          tabIndex={isCursor ? 0 : -1}
          aria-label={t('reminders.dismissNamed', { title })}
          title={t('reminders.dismiss')}
          onClick={onFirstClick(() => orReport(markDone([row])))}
        >
          <X />
        </button>
      ) : (
        <input
          type="checkbox"
          tabIndex={isCursor ? 0 : -1}
          aria-label={t('reminders.doneNamed', { title })}
          checked={isDone}
          disabled={!allows(row, isDone ? 'reopen' : 'done')}
          readOnly
          onClick={onFirstClick(() => orReport(toggleDone([row])))}
        />
      )}
      {(at !== null || hasDay) && (
        <span className="row-time">
          {at !== null && !(hasDay && allDay) && (
            <Time at={at} zone={reminder.zone} only={hasDay ? 'clock' : allDay ? 'day' : undefined} />
          )}
        </span>
      )}
      <span className="row-title one-line" dir="auto" title={title}>
        {title}
      </span>
      <Marks reminder={reminder} row={row} />
      <Aside row={row} />
      {!inSession && <SessionName id={reminder.sessionId} />}
      {(wasPointedAt || isCursor) && <RowButtons row={row} inSession={inSession} />}
    </div>
  );
});
