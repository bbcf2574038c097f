import { t } from 'i18next';
import { type ReactNode, useEffect, useState } from 'react';
import { call } from '../api.ts';
import { orReport } from '../stores/toasts.ts';
import { Alert } from './Alert.tsx';

export function KeyringWarning(): ReactNode {
  const [hasKeyring, setHasKeyring] = useState(true);
  useEffect(() => orReport(call('shell.hasKeyring', {}).then(setHasKeyring)), []);
  return !hasKeyring && <Alert>{t('models.noKeyring')}</Alert>;
}
