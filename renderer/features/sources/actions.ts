import type { Notice } from '../../../shared/api/notices.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { language } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { showToast, useToasts } from '../../stores/toasts.ts';

type Change = Extract<Notice, { type: 'sources.changed' }>;

const TOPIC = 'arrived';

/** What the toast on show tells of. */
let told: NonNullable<Change['arrived']>[] = [];

export function hearOfSources({ arrived }: Change): void {
  if (!arrived) return;
  told = [...(useToasts.getState().toasts.some(({ topic }) => topic === TOPIC) ? told : []), arrived];
  const total = (key: 'sessions' | 'failed' | 'reminders'): number => told.reduce((sum, each) => sum + each[key], 0);
  const failed = total('failed');
  const reminders = total('reminders');
  const names = new Set(told.map(({ kind }) => SOURCE_NAMES[kind]));
  const text = t('sources.arrived', { count: total('sessions'), name: new Intl.ListFormat(language).format(names) });
  const review = { label: t('import.review', { count: reminders }), run: () => openDialog({ kind: 'review' }) };
  const show = { label: t('sources.show'), run: () => openDialog({ kind: 'sources' }) };
  showToast({
    topic: TOPIC,
    text: failed > 0 ? t('sources.arrivedBut', { text, failed: t('import.failed', { count: failed }) }) : text,
    action: reminders > 0 ? review : failed > 0 ? show : undefined,
  });
}
