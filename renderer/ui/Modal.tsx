import './overlays.css';
import { type ReactNode, useState } from 'react';
import { Modal as AriaModal, Dialog, Heading, ModalOverlay } from 'react-aria-components';
import { flushSync } from 'react-dom';
import { t } from '../../shared/locales/window/index.ts';
import { explain } from '../i18n.ts';
import { closeDialog, useDialogs } from '../stores/dialogs.ts';
import { showToast } from '../stores/toasts.ts';
import { Alert } from './Alert.tsx';
import { Button } from './Button.tsx';
import { NOTICEABLE_WAIT } from './waiting.ts';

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

interface FormProps extends Props {
  action: string;
  onSubmit(): Promise<unknown>;
  /** For a form that stops its work when it closes: what it says meanwhile. */
  whileCancellable?: string;
  /** For a form that is mostly right as it opens, so that Enter accepts it. */
  startsOnAction?: boolean;
}

/** Closes when `onSubmit` succeeds. When it fails, says why and keeps what was typed. */
export function FormModal({
  title,
  action,
  onSubmit,
  whileCancellable,
  startsOnAction,
  children,
}: FormProps): ReactNode {
  const [error, setError] = useState<string | null>(null);
  const [progress, setProgress] = useState<'idle' | 'busy' | 'slow'>('idle');
  const isSlow = progress === 'slow';
  const submit = async (event: { preventDefault(): void }): Promise<void> => {
    event.preventDefault();
    if (progress !== 'idle') return;
    setProgress('busy');
    const timer = setTimeout(() => setProgress('slow'), NOTICEABLE_WAIT);
    const { dialog } = useDialogs.getState();
    const focused = document.activeElement as HTMLElement | null;
    // It may have been closed meanwhile, or have opened the next dialog itself.
    const isOpen = (): boolean => useDialogs.getState().dialog === dialog;
    try {
      await onSubmit();
      if (isOpen()) closeDialog();
    } catch (failure) {
      if (!isOpen() && !whileCancellable)
        showToast({ text: t('common.failed', { title, cause: explain(failure) }), error: true });
      flushSync(() => {
        setError(explain(failure));
        setProgress('idle');
      });
      focused?.focus();
    } finally {
      clearTimeout(timer);
    }
  };
  return (
    <Frame title={title}>
      <form onSubmit={submit} onInput={() => setError(null)} onClickCapture={() => setError(null)}>
        {/* What is typed now would be lost when it closes. */}
        <div className="modal-body" inert={isSlow}>
          {children}
        </div>
        {error && <Alert error>{error}</Alert>}
        <div className="modal-buttons">
          <p className="grow muted" role="status">
            {isSlow && (whileCancellable ?? t('common.goesOn'))}
          </p>
          <Button onPress={closeDialog}>{t(isSlow && !whileCancellable ? 'common.close' : 'common.cancel')}</Button>
          <Button type="submit" look="primary" autoFocus={startsOnAction} isDisabled={isSlow}>
            {action}
          </Button>
        </div>
      </form>
    </Frame>
  );
}
