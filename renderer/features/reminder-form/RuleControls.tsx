import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { REPEATS, type RuleParts } from '../../../shared/schedule/reminder.ts';
import type { PartsChange } from '../../../shared/schedule/rule-parts.ts';
import { Field, SelectField } from '../../ui/Field.tsx';

interface Props {
  /** The rule as it stands, and over it what was just set, which the core may not have answered yet. */
  parts: RuleParts;
  /** The zone of the date and the time, if it is not this computer's. */
  otherZone: string | undefined;
  onChange(change: PartsChange): void;
}

export function RuleControls({ parts, otherZone, onChange }: Props): ReactNode {
  const { date, time, repeat, every, until, locked } = parts;
  // While the number is being typed, it may be empty.
  const [typedEvery, setTypedEvery] = useState<string>();
  const repeats = [...REPEATS, ...(repeat === 'other' ? [repeat] : [])].map(
    (name) => [name, t(`form.repeats.${name}`)] as const,
  );
  const changeEvery = (typed: string): void => {
    setTypedEvery(typed);
    if (/^[1-9]\d{0,2}$/.test(typed)) onChange({ every: Number(typed) });
  };
  return (
    <>
      <div className="field-row">
        <Field
          type="date"
          label={t('form.date')}
          isDisabled={locked.includes('date')}
          value={date ?? ''}
          onChange={(value) => onChange({ date: value || null })}
        />
        <Field
          type="time"
          label={
            otherZone ? t('form.timeIn', { zone: otherZone.replace(/.*\//, '').replaceAll('_', ' ') }) : t('form.time')
          }
          isDisabled={locked.includes('time')}
          value={time ?? ''}
          onChange={(value) => onChange({ time: value || null })}
        />
        <SelectField
          label={t('form.repeat')}
          value={repeat}
          options={repeats}
          onChange={(value) => value !== 'other' && onChange({ repeat: value })}
        />
      </div>
      {repeat !== 'never' && (
        <div className="field-row">
          {repeat !== 'weekdays' && repeat !== 'other' && (
            <Field
              type="number"
              label={t(`form.every.${repeat}`)}
              value={typedEvery ?? String(every)}
              onChange={changeEvery}
              onBlur={() => setTypedEvery(undefined)}
            />
          )}
          {repeat !== 'after-done' && (
            <Field
              type="date"
              label={t('form.lastDay')}
              value={until ?? ''}
              onChange={(value) => onChange({ until: value || null })}
            />
          )}
        </div>
      )}
    </>
  );
}
