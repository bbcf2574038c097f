import { type ReactNode, useState } from 'react';
import { actOn } from '../../../shared/api/act-on.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { reading, titleOf } from '../../i18n.ts';
import { selectSession } from '../../stores/navigation.ts';
import { snoozeOfSession, useReminders } from '../../stores/reminders.ts';
import { selectedSession } from '../../stores/sessions.ts';
import { announce } from '../../stores/undo.ts';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { inWords } from '../reminders/actions.ts';
import { QuickTimes } from '../reminders/RulePreviewBox.tsx';
import { TypedTimePreview } from '../reminders/TypedTimePreview.tsx';

export function SnoozeDialog({ session }: { session: SessionSummary }): ReactNode {
  const [when, setWhen] = useState('');
  const [note, setNote] = useState(() => snoozeOfSession(session.id)?.text ?? '');
  const title = titleOf(session);
  const snooze = async (): Promise<void> => {
    const earlier = snoozeOfSession(session.id);
    const { id, nextAt } = await call('session.snooze', { sessionId: session.id, when, note, ...reading });
    if (selectedSession()?.id === session.id) selectSession(null);
    const swap = async (leaving: string | undefined, coming: string | undefined): Promise<void> => {
      if (leaving) await actOn(call, { id: leaving }, { type: 'delete' });
      if (coming) await actOn(call, { id: coming }, { type: 'bringBack' });
    };
    announce(
      {
        text: t('due.snoozedUntil', { title, time: inWords(nextAt) }),
        undo: () => swap(id, earlier?.id),
        redo: () => swap(earlier?.id, id),
        isCurrent: () => useReminders.getState().byId.get(id)?.status === 'active',
      },
      session.id,
    );
  };
  return (
    <FormModal title={t('snooze.heading', { title })} action={t('due.snooze')} onSubmit={snooze}>
      <Field autoFocus label={t('snooze.until')} hint={t('snooze.hint')} value={when} onChange={setWhen} />
      <TypedTimePreview when={when} onChoose={setWhen} />
      <QuickTimes phrases={(['0', '1', '2', '3'] as const).map((one) => t(`snooze.quick.${one}`))} onPick={setWhen} />
      <Field label={t('snooze.note')} placeholder={t('snooze.noteExample')} value={note} onChange={setNote} />
    </FormModal>
  );
}
