import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../../shared/locales/window/index.ts';
import { call } from '../api.ts';
import { orReport } from '../stores/toasts.ts';
import { Alert } from './Alert.tsx';

export function KeyringWarning(): ReactNode {
  const [hasKeyring, setHasKeyring] = useState(true);
  useEffect(() => orReport(call('shell.hasKeyring', {}).then(setHasKeyring)), []);
  return !hasKeyring && <Alert>{t('models.noKeyring')}</Alert>;
}
