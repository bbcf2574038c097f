import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { RestorePlan } from '../../../shared/transfer.ts';
import { call } from '../../api.ts';
import { say } from '../../i18n.ts';
import { Alert } from '../../ui/Alert.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { Time } from '../../ui/Time.tsx';

const MOST_NAMED = 100;

export function RestoreBackupDialog({ plan }: { plan: RestorePlan }): ReactNode {
  const { restored, madeAt, takenAway, deletedSince, wordings } = plan;
  const [bringBack, setBringBack] = useState<string[]>([]);
  const choose = (id: string, isChosen: boolean): void =>
    setBringBack(isChosen ? [...bringBack, id] : bringBack.filter((other) => other !== id));
  return (
    <ConfirmDialog
      title={t(madeAt ? 'data.restoreQuestion' : 'data.emptyQuestion')}
      action={t(madeAt ? 'data.restoreAction' : 'data.emptyAction')}
      run={() => call('shell.restore', { bringBack })}
    >
      {madeAt && (
        <div>
          <p>
            {t('data.goesBackTo')} <Time at={madeAt} />
          </p>
          <p className="muted small user-text">{restored}</p>
        </div>
      )}
      {wordings.length > 0 && <Alert>{wordings.map(say).join(' ')}</Alert>}
      {takenAway.length > 0 && (
        <>
          <p>{t('data.takenAway', { count: takenAway.length })}</p>
          <ul className="plain-list boxed-list">
            {takenAway.slice(0, MOST_NAMED).map(({ id, title }) => (
              <li key={id} className="user-text">
                {title}
              </li>
            ))}
            {takenAway.length > MOST_NAMED && (
              <li className="muted">{t('desktop.more', { count: takenAway.length - MOST_NAMED })}</li>
            )}
          </ul>
        </>
      )}
      {deletedSince.length > 0 && (
        <>
          <p>{t('data.deletedSince')}</p>
          <ul className="plain-list boxed-list">
            {deletedSince.map(({ id, title }) => (
              <li key={id}>
                <label className="row user-text">
                  <input
                    type="checkbox"
                    checked={bringBack.includes(id)}
                    onChange={({ target }) => choose(id, target.checked)}
                  />
                  {title}
                </label>
              </li>
            ))}
          </ul>
        </>
      )}
      <p className="muted">{t('data.setAside')}</p>
    </ConfirmDialog>
  );
}
