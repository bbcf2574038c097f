import { AlarmClock, Bell, Check, Megaphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { toIso } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import { occurrenceRow, warningRow } from '../../../shared/schedule/view.ts';
import type { ReminderCard } from '../../../shared/session/reminder-message.ts';
import { language } from '../../i18n.ts';
import { useCall } from '../../queries.ts';
import { type TimedView, useReminders } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { askWhen, inWords, markDone, mayPostpone, reopen } from '../reminders/actions.ts';
import { QuoteLink } from '../reminders/QuoteLink.tsx';
import { PlainText } from './PlainText.tsx';
import './cards.css';

/** The row of the card's occurrence, if that still asks for an answer. */
function openRowOf(view: TimedView | undefined, card: ReminderCard): TimedView | undefined {
  const row = view && card.warning ? warningRow(view) : view;
  return row?.delivery && row.delivery.scheduledAt === card.of?.scheduledAt ? row : undefined;
}

function OpenState({ row, isWarning }: { row: TimedView; isWarning: boolean }): ReactNode {
  const archived = useSessions((sessions) => sessions.byId.get(row.reminder.sessionId)?.archived);
  const words =
    row.state === 'snoozed'
      ? t('history.snoozed', { time: inWords(row.at, row.allDay) })
      : t(isWarning ? 'form.warn.label' : 'today.due');
  return (
    <div className="row wrap card-state" data-state={row.state}>
      <span className="grow small">{words}</span>
      {!archived && (
        <Button icon={Check} onClick={onFirstClick(() => orReport(markDone([row])))}>
          {t(isWarning ? 'reminders.dismiss' : 'due.done')}
        </Button>
      )}
      {!archived && mayPostpone(row) && (
        <Button icon={AlarmClock} aria-haspopup="dialog" onPress={({ target }) => askWhen([row], target)}>
          {t('when.label')}
        </Button>
      )}
    </div>
  );
}

/** One line, for a card that asks for nothing any more. It unfolds to the whole card. */
function FinishedCard({
  view,
  card,
  at,
  children,
}: {
  view: TimedView | undefined;
  card: ReminderCard;
  at: string;
  children: ReactNode;
}): ReactNode {
  const { id = '', scheduledAt = at } = card.of ?? {};
  const page = { id, before: toIso(Date.parse(scheduledAt) + 1), limit: 1 };
  const [entry] =
    useCall('reminder.history', page, { enabled: view !== undefined && !card.warning, isQuiet: true }) ?? [];
  const done = view && entry?.scheduledAt === scheduledAt && entry.doneAt ? entry : undefined;
  const archived = useSessions((sessions) => sessions.byId.get(view?.reminder.sessionId ?? '')?.archived);
  const Icon = done ? Check : card.warning ? Megaphone : Bell;
  return (
    <article className="finished-card" aria-label={t('transcript.reminder')} data-state={done ? 'done' : 'past'}>
      <details>
        <summary className="row">
          <Icon />
          <span className="one-line" dir="auto" data-text>
            {view?.reminder.title ?? card.title}
          </span>
          <span className="grow one-line small">
            {done ? t('history.doneAt', { time: inWords(done.doneAt) }) : <Time at={at} />}
          </span>
        </summary>
        {children}
        {view && done && !archived && (
          <Button
            look="chip"
            onClick={onFirstClick(() => orReport(reopen([occurrenceRow(view, done.id, 'done', done.ringsAt)])))}
          >
            {t('reminders.reopen')}
          </Button>
        )}
      </details>
    </article>
  );
}

/** The stored message never changes. Its title and its state are the reminder's, as they now are. */
export function DeliveredCard({ card, deliveredAt }: { card: ReminderCard; deliveredAt: number }): ReactNode {
  const view = useReminders((state) => card.of && state.views.get(card.of.id));
  const complete = useSessions((state) => state.complete);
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
  const at = (card.warning && card.of?.scheduledAt) || scheduledAt;
  const row = openRowOf(view, card);
  const body = (
    <>
      {card.text && <PlainText text={card.text} />}
      {card.quote && <QuoteLink quote={card.quote} />}
      <p className="muted small">
        <Time at={at} />
        {card.asks && ` · ${t(card.wakesAgent ? 'agents.forAgent' : 'transcript.forModel')}`}
        {remarks.map((remark) => ` · ${remark}`)}
      </p>
    </>
  );
  // A prompt stays whole, since the reply below it is about its words. So does a card that is not Dogear's own.
  if (!row && card.of && !card.asks && complete) {
    return (
      <FinishedCard view={view} card={card} at={at}>
        {body}
      </FinishedCard>
    );
  }
  return (
    <article className="reminder-card" aria-label={t('transcript.reminder')} data-settled={!row || undefined}>
      {card.warning ? <Megaphone /> : <Bell />}
      <div className="grow">
        {title && (
          <p className="user-text card-title" data-text>
            {title}
          </p>
        )}
        {body}
        {row && <OpenState row={row} isWarning={card.warning === true} />}
      </div>
    </article>
  );
}
