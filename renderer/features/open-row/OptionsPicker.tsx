import { type ReactNode, useState } from 'react';
import { MOST_STEPS, USUAL_STEPS_OF_A_RUN } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import { describeDuration } from '../../../shared/schedule/wording.ts';
import { explain, language } from '../../i18n.ts';
import type { Picking } from '../../stores/dialogs.ts';
import { useReminders } from '../../stores/reminders.ts';
import { SelectField, zoneOptions } from '../../ui/Field.tsx';
import { Popover } from '../../ui/Popover.tsx';
import { clockTime } from '../../ui/time-words.ts';
import { type Edit, edit } from '../reminders/actions.ts';

const LENGTHS = {
  nag: [300, 600, 900, 1800, 3600],
  warn: [600, 1800, 3600, 86_400, 259_200, 604_800, 1_209_600],
  lateLimit: [300, 1800, 7200, 43_200],
};
const COUNTS = [1, 2, 3, 5, 10, 20, MOST_STEPS];
const HOURS = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, '0')}:00`);
const AS_IN_CALENDAR = 'calendar';

/** The usual values, with the stored one among them. */
function withOwn<Value extends string | number>(usual: Value[], own: Value | null | undefined): Value[] {
  return [...new Set(own ? [...usual, own] : usual)].sort((left, right) => (left < right ? -1 : 1));
}

/** How a reminder rings. It shows only what applies to this one, and each change is saved at once. */
export function OptionsPicker({ rows: [row], anchor }: Picking): ReactNode {
  const reminder = useReminders(({ byId }) => byId.get(row.reminder.id)) ?? row.reminder;
  const { rule, zone, activeHours, alarms, action } = reminder;
  const [error, setError] = useState<string>();
  const save = (changes: Edit): void => {
    setError(undefined);
    edit(reminder, changes).catch((failure: unknown) => setError(explain(failure)));
  };
  const length = (name: keyof typeof LENGTHS, seconds: number | null | undefined): ReactNode => {
    const isImported = name === 'warn' && !seconds && alarms !== undefined;
    const offered = withOwn(LENGTHS[name], seconds).map(
      (one) => [`${one}s`, t(`form.${name}.some`, { duration: describeDuration(one, 2, language) })] as const,
    );
    return (
      <SelectField
        label={t(`form.${name}.label`)}
        value={seconds ? `${seconds}s` : isImported ? AS_IN_CALENDAR : ''}
        options={[
          ['', t(`form.${name}.none`)],
          ...(isImported ? [[AS_IN_CALENDAR, t('form.warn.calendar')] as const] : []),
          ...offered,
        ]}
        onChange={(value) => save({ [name]: value || null })}
      />
    );
  };
  const count = (name: 'dailyCap' | 'maxSteps', none: string): ReactNode => (
    <SelectField
      label={t(`form.limits.${name}`)}
      value={String(reminder[name] ?? '')}
      options={[['', none], ...withOwn(COUNTS, reminder[name]).map((one) => [String(one), String(one)] as const)]}
      onChange={(value) => save({ [name]: value ? Number(value) : null })}
    />
  );
  const hour = (end: 'from' | 'until'): ReactNode => (
    <SelectField
      label={t(`form.limits.${end}`)}
      value={activeHours?.[end] ?? '00:00'}
      options={withOwn(HOURS, activeHours?.[end]).map((time) => [
        time,
        clockTime(Date.parse(`2000-01-01T${time}Z`), 'UTC'),
      ])}
      onChange={(time) => {
        const hours = { from: '00:00', until: '00:00', ...activeHours, [end]: time };
        save({ activeHours: hours.from === hours.until ? null : hours });
      }}
    />
  );
  const rings = rule.kind !== 'someday';
  return (
    <Popover anchor={anchor} label={t('editor.options')}>
      {error && (
        <p className="small" role="alert">
          {error}
        </p>
      )}
      {!rings && <p className="muted small">{t('editor.needsTime')}</p>}
      {rings && length('nag', reminder.nagSeconds)}
      {rings && length('warn', reminder.warnSeconds)}
      {rings && length('lateLimit', reminder.lateLimitSeconds)}
      {(repeats(rule) || zone) && (
        <SelectField
          label={t('form.zone')}
          value={zone ?? ''}
          options={[['', t('form.followDevice')], ...zoneOptions(zone ?? '')]}
          onChange={(chosen) => save({ zone: chosen || null })}
        />
      )}
      {repeats(rule) && (
        <div className="field-pair">
          {hour('from')}
          {hour('until')}
        </div>
      )}
      {action === 'ask' && (
        <div className="field-pair">
          {count('dailyCap', t('form.limits.none'))}
          {count(
            'maxSteps',
            t('form.limits.usual', { count: reminder.wakesAgent ? MOST_STEPS : USUAL_STEPS_OF_A_RUN }),
          )}
        </div>
      )}
      <label className="row">
        <input
          type="checkbox"
          checked={reminder.offPhone ?? false}
          onChange={({ target }) => save({ offPhone: target.checked })}
        />
        {t('phone.keepOff')}
      </label>
    </Popover>
  );
}
