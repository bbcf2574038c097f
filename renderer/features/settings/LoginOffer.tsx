import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';

interface LoginOffer {
  /** Nothing once the user has answered. */
  checkbox: ReactNode;
  /** Does as the box says, if it is shown. */
  answer(): Promise<void>;
}

/** Nothing rings after a reboot unless Dogear starts, so that is offered, already ticked, with the first reminder that has a time. */
export function useLoginOffer(hasTime: boolean): LoginOffer {
  const [isOpen, setOpen] = useState(false);
  const [enabled, setEnabled] = useState(true);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it may have been answered in another window since
  useEffect(() => {
    call('shell.offersStartAtLogin', {}).then(setOpen, () => {});
  }, [hasTime]);
  const isShown = isOpen && hasTime;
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
      setOpen(false);
    },
  };
}
