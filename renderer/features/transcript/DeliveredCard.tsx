import './cards.css';
import { t } from 'i18next';
import { AlarmClock, Bell, Check, Megaphone } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { toIso } from '../../../shared/instants.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import type { ReminderCard } from '../../../shared/session/reminder-message.ts';
import { call } from '../../api.ts';
import { language } from '../../i18n.ts';
import { type TimedView, useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { inWords, markDone, postponeActions, reopen } from '../reminders/actions.ts';
import { QuoteLink } from '../reminders/QuoteLink.tsx';
import { PlainText } from './PlainText.tsx';

/** When the occurrence was done; null if it was not, and undefined until that is known. */
function useDoneAt(view: TimedView, scheduledAt: string, wanted: boolean): string | null | undefined {
  const [doneAt, setDoneAt] = useState<string | null>();
  useEffect(() => {
    if (!wanted) return setDoneAt(undefined);
    const page = { id: view.reminder.id, before: toIso(Date.parse(scheduledAt) + 1), limit: 1 };
    call('reminder.history', page).then(
      ([entry]) => setDoneAt(entry?.scheduledAt === scheduledAt ? entry.doneAt : undefined),
      // It was deleted meanwhile, and the card then shows no state.
      () => {},
    );
  }, [view, scheduledAt, wanted]);
  return doneAt;
}

function State({ view, card, scheduledAt }: { view: TimedView; card: ReminderCard; scheduledAt: string }): ReactNode {
  const { delivery, state, reminder } = view;
  const isWarning = delivery?.warnsOf === scheduledAt;
  const isOpen = card.warning ? isWarning : delivery?.scheduledAt === scheduledAt && !isWarning;
  const doneAt = useDoneAt(view, scheduledAt, !isOpen && !card.warning);
  const archived = useSessions((sessions) => sessions.byId.get(reminder.sessionId)?.archived);
  if (!isOpen && !doneAt) return <span data-state="past" />;

  const done = { reminder, state: 'done', at: doneAt ?? null, allDay: false, occurrence: scheduledAt } as const;
  const words = doneAt
    ? t('history.doneAt', { time: inWords(doneAt) })
    : state === 'snoozed'
      ? t('history.snoozed', { time: inWords(view.at, view.allDay) })
      : t('today.due');
  return (
    <div className="row wrap card-state" data-state={isOpen ? state : 'done'}>
      <span className="grow small">{words}</span>
      {!archived && isOpen && (
        <>
          <Button icon={Check} onClick={onFirstClick(() => orReport(markDone([view])))}>
            {t('due.done')}
          </Button>
          <ActionMenu actions={() => postponeActions([view])}>
            <Button icon={AlarmClock}>{t('due.snooze')}</Button>
          </ActionMenu>
        </>
      )}
      {!archived && !isOpen && (
        <Button look="quiet" onClick={onFirstClick(() => orReport(reopen([done])))}>
          {t('reminders.reopen')}
        </Button>
      )}
    </div>
  );
}

/** The stored message never changes. Its title and its state are the reminder's, as they now are. */
export function DeliveredCard({ card, deliveredAt }: { card: ReminderCard; deliveredAt: number }): ReactNode {
  const view = useReminders((state) => card.of && state.views.get(card.of.id));
  const arrived = new Date(deliveredAt).toJSON();
  const scheduledAt = card.scheduledAt ?? arrived;
  const facts = { scheduledAt, deliveredAt: arrived, missed: card.missed, problem: card.problem ?? null };
  const remarks = card.warning ? [t('transcript.warning')] : remarksOn(facts, language);
  const title = view?.reminder.title ?? card.title;
  return (
    <article className="reminder-card" aria-label={t('transcript.reminder')}>
      {card.warning ? <Megaphone /> : <Bell />}
      <div className="grow">
        {title && (
          <p className="user-text card-title" data-text>
            {title}
          </p>
        )}
        {card.text && <PlainText text={card.text} />}
        {card.quote && <QuoteLink quote={card.quote} />}
        <p className="muted small">
          <Time at={(card.warning && card.of?.scheduledAt) || scheduledAt} />
          {card.asks && ` · ${t(card.wakesAgent ? 'agents.forAgent' : 'transcript.forModel')}`}
          {remarks.map((remark) => ` · ${remark}`)}
        </p>
        {view && card.of && <State view={view} card={card} scheduledAt={card.of.scheduledAt} />}
      </div>
    </article>
  );
}
