import { type ReactNode, useState } from 'react';
import { SECOND } from '../../../shared/instants.ts';
import { KEPT_HISTORY } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { HistoryEntry, Reminder, Run } from '../../../shared/schedule/reminder.ts';
import { describeDuration } from '../../../shared/schedule/wording.ts';
import type { CardName } from '../../../shared/session/reminder-message.ts';
import { language, translate } from '../../i18n.ts';
import { useCall } from '../../queries.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { showCard } from '../../stores/navigation.ts';
import { findSession } from '../../stores/sessions.ts';
import { Button } from '../../ui/Button.tsx';
import { ReportModal } from '../../ui/Modal.tsx';
import { Time } from '../../ui/Time.tsx';
import { inWords } from './actions.ts';

const PAGE = 20;

function outcomeInWords({ outcome, late, count, scheduledAt, ringsAt, recordedAt, run, doneAt }: HistoryEntry): string {
  if (outcome === 'skipped' && doneAt) return t('due.done');
  if (outcome === 'skipped' && count > 1) return t('history.skippedMany', { count });
  if (run && outcome !== 'skipped') return t(run.quiet ? 'history.quiet' : `history.runs.${run.state}`);
  if (outcome === 'missed') return t('history.missed', { count });
  if (!late) return t(`history.${outcome}`);
  const dueAt = ringsAt < recordedAt ? ringsAt : scheduledAt;
  return t('history.deliveredLate', {
    duration: describeDuration((Date.parse(recordedAt) - Date.parse(dueAt)) / SECOND, 2, language),
  });
}

function showRun({ sessionId, messageSeq }: Run, card: CardName): void {
  closeDialog();
  showCard(sessionId, messageSeq, card);
}

/** What its owner did about one occurrence, and the way to a run's answer. */
function Afterwards({
  entry: { reminderId: id, scheduledAt, snoozes, doneAt, run },
}: {
  entry: HistoryEntry;
}): ReactNode {
  return (
    <>
      {snoozes.map(({ until, rangAt }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two snoozes may have the same time, and none is ever moved
        <p key={index} className="muted small">
          {t(rangAt ? 'history.snoozedAndRang' : 'history.snoozed', { time: inWords(until) })}
        </p>
      ))}
      {doneAt && <p className="small">{t('history.doneAt', { time: inWords(doneAt) })}</p>}
      {run && findSession(run.sessionId) && (
        <Button look="chip" onPress={() => showRun(run, { id, scheduledAt })}>
          {t('history.showRun')}
        </Button>
      )}
    </>
  );
}

export function HistoryDialog({ reminder: { id, title } }: { reminder: Reminder }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const found = useCall('reminder.history', { id, limit: limit + 1 }, { keepsLast: true });
  const loaded = found && { entries: found.slice(0, limit), more: found.length > limit };

  return (
    <ReportModal title={t('history.heading', { title })}>
      {loaded?.entries.length === 0 && <p>{t('history.none')}</p>}
      {loaded && loaded.entries.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard
        <ul className="plain-list boxed-list" tabIndex={0}>
          {loaded.entries.map((entry) => (
            <li key={entry.id}>
              <p className="row">
                <span className="grow">
                  <Time at={entry.scheduledAt} />
                  {entry.count > 1 && ' – '}
                  {entry.count > 1 && <Time at={entry.lastAt} />}
                </span>
                <span className="card-title">{entry.isOverruled ? t('history.overruled') : outcomeInWords(entry)}</span>
              </p>
              {entry.reason && !(entry.outcome === 'skipped' && entry.doneAt) && (
                <p className="muted small user-text">{translate(entry.reason, entry)}</p>
              )}
              {entry.run && entry.run.inputTokens > 0 && (
                <p className="muted small">{t('history.tokens', { ...entry.run })}</p>
              )}
              <Afterwards entry={entry} />
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        <p className="muted small grow">{t('history.retention', { count: KEPT_HISTORY })}</p>
        {loaded?.more && <Button onPress={() => setLimit(limit + PAGE)}>{t('history.earlier')}</Button>}
      </div>
    </ReportModal>
  );
}
