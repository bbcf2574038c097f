import { t } from 'i18next';
import { FileInput, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { Button } from '../../ui/Button.tsx';
import { Logo } from '../../ui/Logo.tsx';
import { importDshHome } from '../import/actions.ts';
import { ImportMenu, useDshHome } from '../import/ImportBar.tsx';

export function Welcome(): ReactNode {
  const { loaded, waitingFor, byId } = useSessions();
  const home = useDshHome();
  if (!loaded) return <output className="empty muted">{waitingFor && t(`starting.${waitingFor}`)}</output>;
  const firstRun = byId.size === 0;
  return (
    <div className="empty">
      <Logo size={48} />
      <h1>{t(firstRun ? 'sessions.welcome' : 'sessions.choose')}</h1>
      <p className="muted">{t(firstRun ? 'sessions.welcomeHint' : 'sessions.chooseHint')}</p>
      <div className="row">
        <Button look="primary" icon={SquarePen} onPress={() => openDialog({ kind: 'session-title' })}>
          {t('sessions.new')}
        </Button>
        <ImportMenu>
          <Button icon={FileInput}>{t('import.action')}</Button>
        </ImportMenu>
      </div>
      {firstRun && home && <Button onPress={importDshHome}>{t('import.fromHome')}</Button>}
    </div>
  );
}
