import { type ReactNode, useState } from 'react';
import { t } from '../../shared/locales/window/index.ts';
import { explain } from '../i18n.ts';
import { type Confirmation, closeDialog } from '../stores/dialogs.ts';
import { Alert } from './Alert.tsx';
import { Button } from './Button.tsx';
import { Modal } from './Modal.tsx';

export function ConfirmDialog({
  title,
  action,
  run,
  children,
}: Omit<Confirmation, 'kind' | 'text'> & { children: ReactNode }): ReactNode {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const confirm = (): void => {
    if (state.busy) return;
    setState({ busy: true });
    run().then(closeDialog, (error: unknown) => setState({ error: explain(error) }));
  };
  const buttons = (
    <>
      <Button autoFocus onPress={closeDialog}>
        {t('common.cancel')}
      </Button>
      <Button look="danger" onPress={confirm}>
        {action}
      </Button>
    </>
  );
  return (
    <Modal role="alertdialog" title={title} buttons={buttons}>
      {children}
      {state.error && <Alert error>{state.error}</Alert>}
    </Modal>
  );
}
