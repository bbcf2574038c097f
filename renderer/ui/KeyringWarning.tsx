import type { ReactNode } from 'react';
import { t } from '../../shared/locales/window/index.ts';
import { useCall } from '../queries.ts';
import { Alert } from './Alert.tsx';

export function KeyringWarning(): ReactNode {
  return useCall('shell.hasKeyring', {}) === false && <Alert>{t('models.noKeyring')}</Alert>;
}
