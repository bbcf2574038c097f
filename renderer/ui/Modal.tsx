import './overlays.css';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Modal as AriaModal, Dialog, Heading, ModalOverlay } from 'react-aria-components';
import { explain } from '../i18n.ts';
import { closeDialog, useDialogs } from '../stores/dialogs.ts';
import { Alert } from './Alert.tsx';
import { Button } from './Button.tsx';

interface Props {
  title: string;
  children: ReactNode;
  onClose?(): void;
}

function Frame({ title, role, children, onClose = closeDialog }: Props & { role?: 'alertdialog' }): ReactNode {
  return (
    <ModalOverlay isOpen onOpenChange={onClose} className="scrim">
      <AriaModal className="modal">
        {/* The library leaves this out, for a fault of Safari's. */}
        <Dialog role={role} ref={(dialog) => dialog?.setAttribute('aria-modal', 'true')}>
          <Heading slot="title">{title}</Heading>
          {children}
        </Dialog>
      </AriaModal>
    </ModalOverlay>
  );
}

export function Modal({
  buttons,
  children,
  ...frame
}: Props & { buttons: ReactNode; role?: 'alertdialog' }): ReactNode {
  return (
    <Frame {...frame}>
      <div className="modal-body">{children}</div>
      <div className="modal-buttons">{buttons}</div>
    </Frame>
  );
}

export function ReportModal(props: Props): ReactNode {
  const close = (
    <Button autoFocus onPress={closeDialog}>
      {t('common.close')}
    </Button>
  );
  return <Modal {...props} buttons={close} />;
}

/** Closes when `onSubmit` succeeds. When it fails, says why and keeps what was typed. */
export function FormModal({
  title,
  action,
  onSubmit,
  children,
}: Props & { action: string; onSubmit: () => Promise<unknown> }): ReactNode {
  const [error, setError] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  const submit = (event: { preventDefault(): void }): void => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    const { dialog } = useDialogs.getState();
    // It may have opened the next dialog itself.
    onSubmit().then(
      () => useDialogs.getState().dialog === dialog && closeDialog(),
      (failure: unknown) => {
        setError(explain(failure));
        setBusy(false);
      },
    );
  };
  return (
    <Frame title={title}>
      <form onSubmit={submit} onInput={() => setError(null)} onClickCapture={() => setError(null)}>
        <div className="modal-body">{children}</div>
        {error && <Alert error>{error}</Alert>}
        <div className="modal-buttons">
          <Button onPress={closeDialog}>{t('common.cancel')}</Button>
          <Button type="submit" look="primary">
            {action}
          </Button>
        </div>
      </form>
    </Frame>
  );
}
