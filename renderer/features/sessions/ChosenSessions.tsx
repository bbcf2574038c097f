import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { targetSessions, useSessions } from '../../stores/sessions.ts';
import { Button } from '../../ui/Button.tsx';
import { sessionActions } from './actions.ts';

export function ChosenSessions(): ReactNode {
  const { chosenIds } = useSessions();
  return (
    <div className="empty">
      <h1 aria-live="polite">{t('sessions.chosenCount', { count: chosenIds.size })}</h1>
      <div className="row wrap">
        {sessionActions(targetSessions()).map(({ id, label, run }) => (
          <Button key={id} look={id === 'archive' ? 'primary' : 'normal'} onPress={run}>
            {label}
          </Button>
        ))}
        <Button look="quiet" onPress={() => useSessions.setState({ chosenIds: new Set() })}>
          {t('common.cancel')}
        </Button>
      </div>
    </div>
  );
}
