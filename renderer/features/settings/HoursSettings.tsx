import { type ReactNode, useState } from 'react';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { DEFAULT_SETTINGS } from '../../../shared/settings.ts';
import { changeSettings, useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Field } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';

function set(change: ArgsOf<'settings.set'>): void {
  orReport(changeSettings(change));
}

/** Saved when it is left, since each time on the way to "10:30" would move reminders, and might ring some. */
function TimeSetting({
  label,
  value,
  onSave,
}: {
  label: string;
  value: string;
  onSave(time: string): void;
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  const save = (): void => {
    if (typed && typed !== value) onSave(typed);
    setTyped(undefined);
  };
  return (
    <Field
      type="time"
      label={label}
      value={typed ?? value}
      onChange={setTyped}
      onBlur={save}
      onKeyDown={(event) => (event.key === 'Enter' ? save() : event.continuePropagation())}
    />
  );
}

export function HoursSettings(): ReactNode {
  const { usualHour, quietHours } = useSettings((state) => state.settings);
  return (
    <Section title={t('settings.hours.heading')} hint={t('settings.hours.hint')}>
      <TimeSetting label={t('settings.hours.usual')} value={usualHour} onSave={(time) => set({ usualHour: time })} />
      <label className="row">
        <input
          type="checkbox"
          checked={quietHours !== null}
          onChange={({ target }) => set({ quietHours: target.checked ? DEFAULT_SETTINGS.quietHours : null })}
        />
        {t('settings.hours.quiet')}
      </label>
      {quietHours && (
        <div className="row">
          {(['from', 'until'] as const).map((end) => (
            <TimeSetting
              key={end}
              label={t(`settings.hours.${end}`)}
              value={quietHours[end]}
              onSave={(time) => set({ quietHours: { ...quietHours, [end]: time } })}
            />
          ))}
        </div>
      )}
    </Section>
  );
}
