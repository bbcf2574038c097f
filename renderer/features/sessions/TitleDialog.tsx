import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../api.ts';
import type { Dialog } from '../../stores/dialogs.ts';
import { selectSession } from '../../stores/navigation.ts';
import { applySessionChanges } from '../../stores/sessions.ts';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';

export function TitleDialog({ renaming }: Extract<Dialog, { kind: 'session-title' }>): ReactNode {
  const [title, setTitle] = useState(renaming.title ?? '');
  const save = async (): Promise<void> => {
    applySessionChanges([await call('session.rename', { sessionId: renaming.id, title })]);
    selectSession(renaming.id);
  };
  return (
    <FormModal title={t('sessions.renameHeading')} action={t('common.save')} onSubmit={save}>
      <Field
        autoFocus
        label={t('sessions.title')}
        placeholder={t('sessions.titleExample')}
        value={title}
        onChange={setTitle}
        onFocus={({ target }) => (target as HTMLInputElement).select()}
      />
    </FormModal>
  );
}
