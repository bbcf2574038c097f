import { DatabaseBackup } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Failure } from '../../../shared/errors.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { BackupFile, Checkup } from '../../../shared/transfer.ts';
import { call } from '../../api.ts';
import { translate } from '../../i18n.ts';
import { askAgain, useCall } from '../../queries.ts';
import { orReport } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Section } from '../../ui/Section.tsx';
import { Time } from '../../ui/Time.tsx';
import { askToRestore, backUp } from './actions.ts';

/** Undefined until it is known. */
function useLatestBackup(checked: boolean): [BackupFile | null | undefined, look: () => Promise<void>] {
  return [useCall('shell.latestBackup', { checked }), () => askAgain('shell.latestBackup')];
}

/** Checking a large backup takes a while. */
function RestoreButton({
  from,
  look,
  children,
}: {
  from: Parameters<typeof askToRestore>[0];
  look?: 'primary';
  children: string;
}): ReactNode {
  const [isChecking, setChecking] = useState(false);
  const ask = (): void => {
    setChecking(true);
    orReport(askToRestore(from).finally(() => setChecking(false)));
  };
  return (
    <Button look={look} isPending={isChecking} onPress={ask}>
      {children}
    </Button>
  );
}

function Latest({ backup, checked }: { backup: BackupFile | null | undefined; checked?: boolean }): ReactNode {
  if (backup === undefined) return <output className="muted">{t('data.looking')}</output>;
  const [found, none] = checked ? (['latestUsable', 'noUsable'] as const) : (['latest', 'noBackup'] as const);
  return (
    <p className="muted">
      {t(`data.${backup ? found : none}`)} {backup && <Time at={backup.madeAt} />}
    </p>
  );
}

function SetAsideList(): ReactNode {
  const all = useCall('backup.setAside', {}) ?? [];
  if (all.length === 0) return null;
  return (
    <>
      <p className="muted">{t('data.setAsideList')}</p>
      {all.map(({ path, madeAt, bytes }) => (
        <div key={path} className="row" title={path}>
          <span className="grow">
            <Time at={madeAt} />{' '}
            <span className="muted">· {t('data.megabytes', { count: Math.ceil(bytes / 1e6) })}</span>
          </span>
          <RestoreButton from={{ setAside: path }}>{t('data.restoreSetAside')}</RestoreButton>
        </div>
      ))}
    </>
  );
}

export function BackupSettings(): ReactNode {
  const [latest, lookAgain] = useLatestBackup(false);
  const [checkup, setCheckup] = useState<Checkup>();
  return (
    <Section title={t('data.heading')} hint={t('data.hint')}>
      <Latest backup={latest} />
      <div className="row wrap">
        <Button onPress={() => orReport(backUp().then(lookAgain))}>{t('data.backUp')}</Button>
        {latest && <RestoreButton from="latest">{t('data.restoreLatest')}</RestoreButton>}
        <RestoreButton from="picked">{t('data.restorePicked')}</RestoreButton>
        <Button onPress={() => orReport(call('store.examine', {}).then(setCheckup))}>{t('data.check')}</Button>
      </div>
      <SetAsideList />
      {checkup?.problems.length === 0 && <output>{t('data.sound')}</output>}
      {checkup?.problems.map(({ message, wording }) => (
        <Alert key={message} error>
          {translate(message, { wording })}
        </Alert>
      ))}
    </Section>
  );
}

/** Takes the whole window when the store cannot be used. */
export function Recovery({ fault }: { fault: Failure }): ReactNode {
  const damaged = fault.code === 'store/damaged';
  const [latest] = useLatestBackup(damaged);
  return (
    <main className="empty recovery">
      <DatabaseBackup />
      <h1>{t('data.cannotOpen')}</h1>
      <p className="user-text">{translate(fault.message, fault)}</p>
      <p className="card-title">{t('data.notFiring')}</p>
      {damaged && <Latest backup={latest} checked />}
      <div className="row wrap">
        {damaged && latest && (
          <RestoreButton look="primary" from="latest">
            {t('data.restoreLatest')}
          </RestoreButton>
        )}
        {damaged && <RestoreButton from="picked">{t('data.restorePicked')}</RestoreButton>}
        <Button onPress={() => orReport(call('shell.reopenStore', {}))}>{t('common.retry')}</Button>
        {damaged && <RestoreButton from="nothing">{t('data.startEmpty')}</RestoreButton>}
      </div>
    </main>
  );
}
