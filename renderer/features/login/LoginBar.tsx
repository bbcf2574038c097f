import { keepPlace } from '../../ui/focus.ts';
import './login.css';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { useCall } from '../../queries.ts';
import { useReminders } from '../../stores/reminders.ts';
import { useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';

/** Nothing rings after a reboot unless Dogear starts, so that is offered from the first reminder with a time until it is answered. */
export function LoginBar(): ReactNode {
  const isAnswered = useSettings(({ settings }) => settings.offeredStartAtLogin);
  const hasTime = useReminders(({ ordered }) => !isAnswered && ordered.some(({ state }) => state === 'upcoming'));
  const isOffered = useCall('shell.offersStartAtLogin', {}, { enabled: hasTime, isQuiet: true });
  if (!hasTime || !isOffered) return null;
  const answer = (enabled: boolean) => (): void => orReport(call('shell.setStartAtLogin', { enabled }).then(keepPlace));
  return (
    <div className="row wrap small login-bar">
      <span>{t('settings.loginQuestion')}</span>
      <Button look="chip" onPress={answer(true)}>
        {t('settings.loginYes')}
      </Button>
      <Button look="chip" onPress={answer(false)}>
        {t('settings.loginNo')}
      </Button>
    </div>
  );
}
