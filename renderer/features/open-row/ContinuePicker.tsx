import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { reading } from '../../i18n.ts';
import type { ContinuePicking } from '../../stores/dialogs.ts';
import { continueThen } from '../activity/wait-actions.ts';
import { Picker } from './Picker.tsx';

export function ContinuePicker({ session, anchor }: ContinuePicking): ReactNode {
  return (
    <Picker
      anchor={anchor}
      label={t('waits.continueAt')}
      example={t('when.example')}
      hint={t('waits.whyATime')}
      preview={(when) => call('reminder.preview', { when, ...reading })}
      onWords={(when) => continueThen(session, when)}
      choices={[]}
    />
  );
}
