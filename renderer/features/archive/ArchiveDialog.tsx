import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { TurnItem } from '../../../shared/agent/work.ts';
import { messageOf } from '../../../shared/errors.ts';
import type { ScheduleItem } from '../../../shared/schedule/reminder.ts';
import { displayTitle } from '../../../shared/session/summary.ts';
import type { ActivityFamily, ActivityItem } from '../../../shared/workspace.ts';
import { type ArchiveQuestion, closeDialog, openDialog } from '../../stores/dialogs.ts';
import { findSession } from '../../stores/sessions.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Time } from '../../ui/Time.tsx';
import { RuleAndTime } from '../reminders/RuleAndTime.tsx';
import { confirmArchive, restoreSession } from './actions.ts';

function labelOf(kind: string, item: ActivityItem): string {
  const { state } = item as TurnItem;
  return kind === 'turn' && state !== 'queued' ? t(`archive.turn.${state}`) : item.label;
}

function TurnState({ state, at }: TurnItem): ReactNode {
  return (
    <p className="muted small">
      {at ? <Time at={at} /> : t(state === 'queued' ? 'work.queued.prompt' : 'archive.turn.kept')}
    </p>
  );
}

/** A kind that this window does not know is shown as a plain list. */
function Family({ family: { kind, items }, newIds }: { family: ActivityFamily; newIds: string[] }): ReactNode {
  const isSchedule = kind === 'schedule';
  const heading = isSchedule ? t('archive.reminders', { count: items.length }) : t('archive.otherWork');
  return (
    <>
      <p>{heading}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard */}
      <ul className="plain-list boxed-list" aria-label={heading} tabIndex={0}>
        {items.map((item) => (
          <li key={item.id} className="row">
            <div className="grow">
              <p className="user-text card-title">{labelOf(kind, item)}</p>
              {isSchedule && <RuleAndTime {...(item as ScheduleItem)} />}
              {kind === 'turn' && <TurnState {...(item as TurnItem)} />}
            </div>
            {newIds.includes(item.id) && <span className="badge">{t('archive.new')}</span>}
          </li>
        ))}
      </ul>
    </>
  );
}

export function ArchiveDialog(question: ArchiveQuestion): ReactNode {
  const { sessionId, activity, newIds, failure, stoppedCount } = question;
  const [busy, setBusy] = useState(false);
  const session = findSession(sessionId);

  const confirm = (): void => {
    if (busy) return;
    setBusy(true);
    confirmArchive(question)
      .catch((error: unknown) => openDialog({ ...question, failure: messageOf(error) }))
      .finally(() => setBusy(false));
  };
  const undo = (): void => {
    closeDialog();
    restoreSession(sessionId, true);
  };
  const onlyReminders = activity.every(({ kind }) => kind === 'schedule');
  return (
    <Modal
      role="alertdialog"
      title={t('archive.question', { title: session ? displayTitle(session) : sessionId })}
      buttons={
        <>
          {/* Made anew when the list changes, so that the focus leaves the destructive button. */}
          <Button key={newIds.join()} autoFocus onPress={closeDialog}>
            {t('common.cancel')}
          </Button>
          <Button look="danger" onPress={confirm}>
            {t(onlyReminders ? 'archive.confirm' : 'archive.confirmOther')}
          </Button>
        </>
      }
    >
      {failure !== null && <Alert error>{t('archive.failed', { message: failure })}</Alert>}
      {newIds.length > 0 && <Alert>{t('archive.changed')}</Alert>}
      {activity.map((family) => (
        <Family key={family.kind} family={family} newIds={newIds} />
      ))}
      {stoppedCount > 0 ? (
        <div className="row">
          <p className="grow">{t('archive.alreadyStopped', { count: stoppedCount })}</p>
          <Button onPress={undo}>{t('common.undo')}</Button>
        </div>
      ) : (
        <p className="muted">{t('archive.undoable')}</p>
      )}
    </Modal>
  );
}
