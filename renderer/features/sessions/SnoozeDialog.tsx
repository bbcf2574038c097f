import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { reading, titleOf } from '../../i18n.ts';
import { selectSession } from '../../stores/navigation.ts';
import { snoozeOfSession, useReminders } from '../../stores/reminders.ts';
import { selectedSession } from '../../stores/sessions.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { inWords } from '../reminders/actions.ts';
import { QuickTimes, TypedTimePreview } from '../reminders/RulePreviewBox.tsx';

export function SnoozeDialog({ session }: { session: SessionSummary }): ReactNode {
  const [when, setWhen] = useState('');
  const [note, setNote] = useState('');
  const title = titleOf(session);
  const snooze = async (): Promise<void> => {
    const earlier = snoozeOfSession(session.id);
    const { id, nextAt } = await call('session.snooze', { sessionId: session.id, when, note, ...reading });
    if (selectedSession()?.id === session.id) selectSession(null);
    const undo = async (): Promise<void> => {
      await call('reminder.delete', { id });
      if (earlier) await call('reminder.undelete', { id: earlier.id });
    };
    const undoes = (): boolean => useReminders.getState().byId.get(id)?.status === 'active';
    const action = { label: t('common.undo'), undoes, run: () => orReport(undo()) };
    showToast({ topic: session.id, text: t('due.snoozedUntil', { title, time: inWords(nextAt) }), action });
  };
  return (
    <FormModal title={t('snooze.heading', { title })} action={t('due.snooze')} onSubmit={snooze}>
      <Field autoFocus label={t('snooze.until')} hint={t('snooze.hint')} value={when} onChange={setWhen} />
      <TypedTimePreview when={when} />
      <QuickTimes phrases={t('snooze.quick', { returnObjects: true })} onPick={setWhen} />
      <Field label={t('snooze.note')} placeholder={t('snooze.noteExample')} value={note} onChange={setNote} />
    </FormModal>
  );
}
