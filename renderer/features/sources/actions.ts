import { t } from 'i18next';
import { create } from 'zustand';
import type { Notice } from '../../../shared/api/notices.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { showToast } from '../../stores/toasts.ts';

/** Counts the changes, so that a list of sources that is on show can ask again. */
export const useSourceChanges = create<number>(() => 0);

export function hearOfSources({ arrived }: Extract<Notice, { type: 'sources.changed' }>): void {
  useSourceChanges.setState((changes) => changes + 1, true);
  if (!arrived) return;
  const { kind, sessions, failed, reminders } = arrived;
  const text = t('sources.arrived', { count: sessions, name: SOURCE_NAMES[kind] });
  const review = { label: t('import.review', { count: reminders }), run: () => openDialog({ kind: 'review' }) };
  const show = { label: t('sources.show'), run: () => openDialog({ kind: 'sources' }) };
  showToast({
    topic: `arrived ${kind}`,
    text: failed > 0 ? t('sources.arrivedBut', { text, failed: t('import.failed', { count: failed }) }) : text,
    action: reminders > 0 ? review : failed > 0 ? show : undefined,
  });
}
