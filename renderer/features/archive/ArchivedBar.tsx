import './archive.css';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { restoreSession } from './actions.ts';

export function ArchivedBar({ sessionId, stoppedCount }: { sessionId: string; stoppedCount: number }): ReactNode {
  return (
    <div className="row archived-bar">
      <p className="muted">{t('archive.banner')}</p>
      <div className="row">
        <Button onPress={() => restoreSession(sessionId, false)}>{t('archive.restore')}</Button>
        {stoppedCount > 0 && (
          <Button look="primary" onPress={() => restoreSession(sessionId, true)}>
            {t('archive.restoreWith', { count: stoppedCount })}
          </Button>
        )}
      </div>
    </div>
  );
}
