import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { RulePreview } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { reading } from '../../i18n.ts';
import { RulePreviewBox } from './RulePreviewBox.tsx';
import { TimeReadings } from './TimeReadings.tsx';
import { usePreview } from './use-preview.ts';

function previewOf(when: string): Promise<RulePreview> {
  return call('reminder.preview', { when, ...reading });
}

/** For a field that holds nothing but a time. A reading that is chosen takes the place of its words. */
export function TypedTimePreview({ when, onChoose }: { when: string; onChoose(when: string): void }): ReactNode {
  const preview = usePreview(when, ['time'], () => previewOf(when)) ?? t('reminders.previewHint');
  const box = <RulePreviewBox preview={preview} />;
  const isRead = typeof preview !== 'string';
  return (
    <>
      <TimeReadings words={when} preview={previewOf} onChoose={onChoose}>
        {!isRead && box}
      </TimeReadings>
      {isRead && box}
    </>
  );
}
