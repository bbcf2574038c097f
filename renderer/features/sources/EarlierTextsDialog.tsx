import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { useCall } from '../../queries.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { showMessage } from '../../stores/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Time } from '../../ui/Time.tsx';

const MOST_SHOWN = 200;
const LONGEST_SHOWN = 20_000;

/** The only place in the window that shows what a source has rewritten. */
export function EarlierTextsDialog({ sessionId }: { sessionId: string }): ReactNode {
  const texts = useCall('session.earlierTexts', { sessionId });
  const show = (messageId: string): void => {
    closeDialog();
    showMessage(sessionId, { seq: 0, takesFocus: true }, { messageId });
  };
  const close = (
    <Button autoFocus onPress={closeDialog}>
      {t('common.close')}
    </Button>
  );
  return (
    <Modal title={t('sources.earlier')} buttons={close}>
      <p className="muted">{t('sources.earlierHint')}</p>
      {texts?.slice(-MOST_SHOWN).map(({ messageId, replacedAt, text }) => (
        <div key={text} className="earlier-text">
          <div className="row muted small">
            <span className="grow">
              {t('sources.rewritten')} <Time at={replacedAt} />
            </span>
            {messageId && (
              <Button look="chip" onPress={() => show(messageId)}>
                {t('message.show')}
              </Button>
            )}
          </div>
          <p className="user-text">{text.slice(0, LONGEST_SHOWN)}</p>
        </div>
      ))}
    </Modal>
  );
}
