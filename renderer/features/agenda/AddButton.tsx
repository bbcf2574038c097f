import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { Button } from '../../ui/Button.tsx';

export function addOn(date?: string): void {
  openDialog({ kind: 'reminder', date });
}

export function AddButton({ date }: { date?: string | undefined }): ReactNode {
  return (
    <Button look="primary" icon={Plus} aria-label={t('reminders.add')} onPress={() => addOn(date)}>
      <span className="when-roomy">{t('reminders.addShort')}</span>
    </Button>
  );
}
