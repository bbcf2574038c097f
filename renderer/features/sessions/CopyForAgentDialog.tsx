import type { ReactNode } from 'react';
import type { Connectable } from '../../../shared/agent/connecting.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { copyPrompt, copyText } from './copy-for-agent.ts';

/** Asks which agent is to get the session, when some can read it themselves. */
export function CopyForAgentDialog({ session, agents }: { session: SessionSummary; agents: Connectable[] }): ReactNode {
  const choose = (copy: (session: SessionSummary) => Promise<void>) => (): void => {
    closeDialog();
    orReport(copy(session));
  };
  const names = agents.map((kind) => SOURCE_NAMES[kind]).join(', ');
  const buttons = (
    <>
      <Button onPress={closeDialog}>{t('common.cancel')}</Button>
      <Button onPress={choose(copyText)}>{t('handOver.text')}</Button>
      <Button look="primary" autoFocus onPress={choose(copyPrompt)}>
        {t('handOver.prompt')}
      </Button>
    </>
  );
  return (
    <Modal title={t('handOver.action')} buttons={buttons}>
      <p>
        {session.source
          ? t('handOver.connectedIn', { names, folder: session.repository ?? session.cwd ?? '' })
          : t('handOver.connected', { names })}
      </p>
      <p>{t('handOver.others')}</p>
    </Modal>
  );
}
