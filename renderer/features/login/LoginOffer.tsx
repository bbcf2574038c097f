import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { askAgain, useCall } from '../../queries.ts';

interface LoginOffer {
  /** Nothing once the user has answered. */
  checkbox: ReactNode;
  /** Does as the box says, if it is shown. */
  answer(): Promise<void>;
}

/** Nothing rings after a reboot unless Dogear starts, so that is offered, already ticked, with the first reminder that has a time. */
export function useLoginOffer(hasTime: boolean): LoginOffer {
  const [enabled, setEnabled] = useState(true);
  // Asked each time that it is needed, since it may have been answered in another window.
  const isShown = useCall('shell.offersStartAtLogin', {}, { enabled: hasTime, isQuiet: true }) === true && hasTime;
  return {
    checkbox: isShown && (
      <label className="row small login-offer">
        <input type="checkbox" checked={enabled} onChange={({ target }) => setEnabled(target.checked)} />
        {t('settings.loginOffer')}
      </label>
    ),
    async answer() {
      if (!isShown) return;
      await call('shell.setStartAtLogin', { enabled });
      await askAgain('shell.offersStartAtLogin');
    },
  };
}
