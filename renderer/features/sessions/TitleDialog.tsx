import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../api.ts';
import type { Dialog } from '../../stores/dialogs.ts';
import { selectSession } from '../../stores/navigation.ts';
import { applySessionChanges } from '../../stores/sessions.ts';
import { Field } from '../../ui/Field.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { FormModal } from '../../ui/Modal.tsx';

export function TitleDialog({ renaming }: Extract<Dialog, { kind: 'session-title' }>): ReactNode {
  const [title, setTitle] = useState(renaming?.title ?? '');
  const save = async (): Promise<void> => {
    const session = await (renaming
      ? call('session.rename', { sessionId: renaming.id, title })
      : call('session.create', { title: title.trim() ? title : undefined }));
    applySessionChanges([session]);
    selectSession(session.id);
    if (!renaming) focusSoon('.composer textarea');
  };
  return (
    <FormModal
      title={t(renaming ? 'sessions.renameHeading' : 'sessions.new')}
      action={t(renaming ? 'common.save' : 'sessions.create')}
      onSubmit={save}
    >
      <Field
        autoFocus
        label={t('sessions.title')}
        placeholder={t('sessions.titleExample')}
        hint={renaming ? undefined : t('sessions.titleHint')}
        value={title}
        onChange={setTitle}
      />
    </FormModal>
  );
}
