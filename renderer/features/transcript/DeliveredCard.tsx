import { AlarmClock, Bell, Check, Megaphone } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { toIso } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import type { HistoryEntry } from '../../../shared/schedule/reminder.ts';
import { occurrenceRow, warningRow } from '../../../shared/schedule/view.ts';
import type { ReminderCard } from '../../../shared/session/reminder-message.ts';
import { call } from '../../api.ts';
import { language } from '../../i18n.ts';
import { type TimedView, useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { inWords, markDone, mayPostpone, postponeActions, reopen } from '../reminders/actions.ts';
import { QuoteLink } from '../reminders/QuoteLink.tsx';
import { PlainText } from './PlainText.tsx';
import './cards.css';

/** The occurrence's entry in the history, if it was done. */
function useDoneEntry(view: TimedView, scheduledAt: string, wanted: boolean): HistoryEntry | undefined {
  const [done, setDone] = useState<HistoryEntry>();
  useEffect(() => {
    if (!wanted) return setDone(undefined);
    const page = { id: view.reminder.id, before: toIso(Date.parse(scheduledAt) + 1), limit: 1 };
    call('reminder.history', page).then(
      ([entry]) => setDone(entry?.scheduledAt === scheduledAt && entry.doneAt ? entry : undefined),
      // It was deleted meanwhile, and the card then shows no state.
      () => {},
    );
  }, [view, scheduledAt, wanted]);
  return done;
}

function State({ view, card, scheduledAt }: { view: TimedView; card: ReminderCard; scheduledAt: string }): ReactNode {
  const row = card.warning ? warningRow(view) : view;
  const isOpen = row.delivery?.scheduledAt === scheduledAt;
  const done = useDoneEntry(view, scheduledAt, !isOpen && !card.warning);
  const archived = useSessions((sessions) => sessions.byId.get(view.reminder.sessionId)?.archived);
  if (!isOpen && !done) return <span data-state="past" />;

  const words = done
    ? t('history.doneAt', { time: inWords(done.doneAt) })
    : row.state === 'snoozed'
      ? t('history.snoozed', { time: inWords(view.at, view.allDay) })
      : t(card.warning ? 'form.warn.label' : 'today.due');
  return (
    <div className="row wrap card-state" data-state={isOpen ? row.state : 'done'}>
      <span className="grow small">{words}</span>
      {!archived && isOpen && (
        <Button icon={Check} onClick={onFirstClick(() => orReport(markDone([row])))}>
          {t(card.warning ? 'reminders.dismiss' : 'due.done')}
        </Button>
      )}
      {!archived && isOpen && mayPostpone(row) && (
        <ActionMenu actions={() => postponeActions([row])}>
          <Button icon={AlarmClock}>{t('due.snooze')}</Button>
        </ActionMenu>
      )}
      {!archived && done && (
        <Button
          look="quiet"
          onClick={onFirstClick(() => orReport(reopen([occurrenceRow(view, done.id, 'done', done.ringsAt)])))}
        >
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
  // A card holds English alone, and there is only one problem that it can name.
  const wording = card.problem ? worded('models.nothingRan') : undefined;
  const facts = {
    ringsAt: scheduledAt,
    deliveredAt: arrived,
    missed: card.missed,
    problem: card.problem ?? null,
    wording,
  };
  const remarks = card.warning ? [t('transcript.warning')] : remarksOn(facts, language);
  if (!card.warning && card.of && card.of.scheduledAt !== scheduledAt)
    remarks.push(t('transcript.postponedFrom', { date: inWords(card.of.scheduledAt) }));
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
