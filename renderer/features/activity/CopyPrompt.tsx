import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { Delivery, Reminder } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';

/** For a wake that failed, as when a terminal holds its session: the user can give the prompt there. */
export function CopyPrompt({ reminder, delivery }: { reminder: Reminder; delivery: Delivery | undefined }): ReactNode {
  const copy = async (): Promise<void> => {
    await call('shell.copy', { text: [reminder.title, reminder.text].filter(Boolean).join('\n\n') });
    showToast({ topic: 'copied', text: t('needs.promptCopied') });
  };
  return (
    reminder.wakesAgent &&
    delivery?.problem && (
      <Button look="chip" onPress={() => orReport(copy())}>
        {t('needs.copyPrompt')}
      </Button>
    )
  );
}
