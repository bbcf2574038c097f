import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import type { Dialog } from '../../stores/dialogs.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { selectSession } from '../../stores/navigation.ts';
import { applySessionChanges, findSession } from '../../stores/sessions.ts';
import { record } from '../../stores/undo.ts';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { startTyping } from '../typing/start-typing.ts';

export function TitleDialog({ renaming }: Extract<Dialog, { kind: 'session-title' }>): ReactNode {
  const [title, setTitle] = useState(renaming?.title ?? '');
  const save = async (): Promise<void> => {
    if (!renaming) {
      const list = await call('session.create', { title, layout: 'list' });
      applySessionChanges([list]);
      closeDialog();
      selectSession(list.id);
      return startTyping();
    }
    const rename = async (to: string | null): Promise<void> =>
      applySessionChanges([await call('session.rename', { sessionId: renaming.id, title: to })]);
    if (title !== renaming.title) {
      await rename(title);
      record({
        text: t('undo.renamed', { title }),
        undo: () => rename(renaming.title),
        redo: () => rename(title),
        isCurrent: () => findSession(renaming.id) !== undefined,
      });
    }
  };
  return (
    <FormModal
      title={t(renaming ? 'sessions.renameHeading' : 'lists.new')}
      action={t(renaming ? 'common.save' : 'lists.make')}
      onSubmit={save}
    >
      <Field
        autoFocus
        label={t('sessions.title')}
        placeholder={t(renaming ? 'sessions.titleExample' : 'lists.titleExample')}
        value={title}
        onChange={setTitle}
        onFocus={({ target }) => (target as HTMLInputElement).select()}
      />
    </FormModal>
  );
}
