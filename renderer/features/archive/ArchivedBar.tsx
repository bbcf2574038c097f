import './archive.css';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { Button } from '../../ui/Button.tsx';
import { offerRestore } from './actions.ts';

export function ArchivedBar({ sessionId, stoppedCount }: { sessionId: string; stoppedCount: number }): ReactNode {
  return (
    <div className="row archived-bar">
      <p className="muted grow">
        {t('archive.banner')} {stoppedCount > 0 && t('archive.bannerStopped', { count: stoppedCount })}
      </p>
      <Button look="primary" onPress={() => offerRestore([sessionId])}>
        {t('archive.restore')}
      </Button>
    </div>
  );
}
