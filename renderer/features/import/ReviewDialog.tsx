import { Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { titleOf } from '../../i18n.ts';
import { closeDialog, openDialog } from '../../stores/dialogs.ts';
import { useHasModel } from '../../stores/models.ts';
import { useReminders } from '../../stores/reminders.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button, IconButton, onFirstClick } from '../../ui/Button.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { act, runNow } from '../reminders/actions.ts';
import { RuleAndTime } from '../reminders/RuleAndTime.tsx';

export function useRemindersToReview(): Reminder[] {
  return [...useReminders((state) => state.byId).values()].filter(
    (reminder): reminder is Reminder => reminder.awaitsReview === true && !findSession(reminder.sessionId)?.archived,
  );
}

export function ReviewButton(): ReactNode {
  const count = useRemindersToReview().length;
  return count > 0 && <Button onPress={() => openDialog({ kind: 'review' })}>{t('import.review', { count })}</Button>;
}

/** What the user agrees to. An import may change it while the dialog is open. */
function termsOf({ id, title, text, rule, zone }: Reminder): string {
  return JSON.stringify([id, title, text, rule, zone]);
}

export function ReviewDialog(): ReactNode {
  const reminders = useRemindersToReview();
  const hasModel = useHasModel();
  useEffect(() => {
    if (reminders.length === 0) closeDialog();
  }, [reminders.length]);
  // A wait that a restore brought back may have run already, and would run again.
  const isLikelyWanted = ({ heldByRestore, rule }: Reminder): boolean => !(heldByRestore && rule.kind === 'wait');
  const [ticks, setTicks] = useState(() => new Map(reminders.map((one) => [termsOf(one), isLikelyWanted(one)])));
  const { held = [], imported = [] } = Object.groupBy(reminders, ({ heldByRestore }) =>
    heldByRestore ? 'held' : 'imported',
  );
  // A held one-off has nothing to turn on, and must not leave the list unanswered.
  const chosen = reminders.filter(
    (reminder) => ticks.get(termsOf(reminder)) && !(reminder.heldByRestore && reminder.needsNewTime),
  );
  const count = chosen.filter(({ needsNewTime }) => !needsNewTime).length;
  return (
    <FormModal
      title={t('import.reviewHeading')}
      action={count > 0 || imported.length > 0 ? t('import.arm', { count }) : t('import.leavePaused')}
      onSubmit={() =>
        act(
          chosen.map(({ id, title }) => ({ id, title })),
          { type: 'resume' },
          (what) => t('reminders.resumed', { what }),
        )
      }
    >
      {held.length > 0 && <p>{t('import.reviewHintRestored')}</p>}
      {imported.length > 0 && (
        <p>
          {t('import.reviewHint')} {imported.some(({ calendarKey }) => !calendarKey) && t('import.reviewHintDsh')}
        </p>
      )}
      {!hasModel && reminders.some(({ wakesAgent }) => !wakesAgent) && <Alert>{t('import.reviewWithoutModel')}</Alert>}
      <ul className="plain-list boxed-list">
        {reminders.map((reminder) => {
          const { id, title, text, rule, zone, needsNewTime } = reminder;
          const terms = termsOf(reminder);
          const session = reminder.heldByRestore && findSession(reminder.sessionId);
          return (
            <li key={id} className="row">
              <label className="row grow">
                <input
                  type="checkbox"
                  disabled={needsNewTime}
                  checked={!needsNewTime && ticks.get(terms) === true}
                  onChange={({ target }) => setTicks(new Map(ticks).set(terms, target.checked))}
                />
                <div className="grow">
                  <p className="card-title user-text">{title}</p>
                  {text !== title && <p className="muted small user-text">{text}</p>}
                  <RuleAndTime rule={rule} zone={zone} nextAt={null} />
                  {session && <p className="muted small user-text">{titleOf(session)}</p>}
                  {reminder.inNewSession && <p className="muted small">{t('reminders.inNewSession')}</p>}
                  {needsNewTime && !reminder.heldByRestore && (
                    <p className="needs-time small">{t('reminders.needsNewTime')}</p>
                  )}
                  {!ticks.has(terms) && <p className="needs-time small">{t('import.reviewChanged')}</p>}
                </div>
              </label>
              {reminder.heldByRestore && (
                <>
                  <Button onClick={onFirstClick(() => orReport(runNow(reminder)))}>{t('reminders.runNow')}</Button>
                  <IconButton
                    icon={Trash2}
                    label={t('common.removeNamed', { name: title })}
                    onClick={onFirstClick(() =>
                      orReport(act([{ id, title }], { type: 'delete' }, (what) => t('reminders.deleted', { what }))),
                    )}
                  />
                </>
              )}
            </li>
          );
        })}
      </ul>
    </FormModal>
  );
}
