import { type ReactNode, useState } from 'react';
import type { Act } from '../../../shared/api/schedule-calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { ActiveHours, Reminder } from '../../../shared/schedule/reminder.ts';
import { describeDuration } from '../../../shared/schedule/wording.ts';
import { language } from '../../i18n.ts';
import { useSettings } from '../../stores/settings.ts';
import { Field, SelectField, zoneOptions } from '../../ui/Field.tsx';

/** As they are in their fields. Empty is none. */
export type TypedOptions = Record<
  'text' | 'nag' | 'warn' | 'zone' | 'lateLimit' | 'from' | 'until' | 'dailyCap' | 'maxSteps',
  string
> & { offPhone: boolean };

type Options = Pick<
  Extract<Act, { type: 'edit' }>,
  'text' | 'nag' | 'warn' | 'zone' | 'lateLimit' | 'activeHours' | 'dailyCap' | 'maxSteps' | 'offPhone'
>;

const LENGTHS = {
  nag: [300, 600, 900, 1800, 3600],
  warn: [600, 1800, 3600, 86_400, 259_200, 604_800, 1_209_600],
  lateLimit: [300, 1800, 7200, 43_200],
};

export function typedOptionsOf(stored: Partial<Reminder> = {}): TypedOptions {
  const length = (seconds: number | null | undefined): string => (seconds ? `${seconds}s` : '');
  return {
    text: stored.text ?? '',
    nag: length(stored.nagSeconds),
    warn: length(stored.warnSeconds),
    lateLimit: length(stored.lateLimitSeconds),
    zone: stored.zone ?? '',
    from: stored.activeHours?.from ?? '',
    until: stored.activeHours?.until ?? '',
    dailyCap: String(stored.dailyCap ?? ''),
    maxSteps: String(stored.maxSteps ?? ''),
    offPhone: stored.offPhone ?? false,
  };
}

/** With one end left empty, the hours start or end at midnight. */
export function activeHoursOf(from: string, until: string): ActiveHours | null {
  return from || until ? { from: from || '00:00', until: until || '00:00' } : null;
}

/** Only those that differ from `before`. */
export function changedOptions(typed: TypedOptions, before: TypedOptions): Options {
  const count = (text: string): number | null => (text ? Number(text) : null);
  const changed = (...names: (keyof TypedOptions)[]): boolean => names.some((name) => typed[name] !== before[name]);
  return {
    ...(changed('text') && { text: typed.text }),
    ...(changed('nag') && { nag: typed.nag || null }),
    ...(changed('warn') && { warn: typed.warn || null }),
    ...(changed('zone') && { zone: typed.zone || null }),
    ...(changed('lateLimit') && { lateLimit: typed.lateLimit || null }),
    ...(changed('from', 'until') && { activeHours: activeHoursOf(typed.from, typed.until) }),
    ...(changed('dailyCap') && { dailyCap: count(typed.dailyCap) }),
    ...(changed('maxSteps') && { maxSteps: count(typed.maxSteps) }),
    ...(changed('offPhone') && { offPhone: typed.offPhone }),
  };
}

interface Props {
  options: TypedOptions;
  /** What the line itself asks for, which takes the place of its control. */
  inWords: { nag?: string; warn?: string; lateLimit?: never } | undefined;
  asks: boolean;
  usualSteps: number;
  /** A to-do never rings, so it has no nag and no warning. */
  rings: boolean;
  onChange(change: Partial<TypedOptions>): void;
}

export function OptionFields({ options, inWords, asks, usualSteps, rings, onChange }: Props): ReactNode {
  const [stored] = useState(options);
  const hasPhone = useSettings(({ phone }) => phone.address !== null);
  // With no phone it is folded away, but can be set before one is connected.
  const offPhone = (
    <label className="row">
      <input
        type="checkbox"
        checked={options.offPhone}
        onChange={({ target }) => onChange({ offPhone: target.checked })}
      />
      {t('phone.keepOff')}
    </label>
  );
  const length = (name: keyof typeof LENGTHS): ReactNode => {
    const said = inWords?.[name];
    if (said)
      return <Field isReadOnly label={t(`form.${name}.label`)} value={t(`form.${name}.some`, { duration: said })} />;
    const own = stored[name] ? [Number.parseInt(stored[name], 10)] : [];
    const offered = [...new Set([...LENGTHS[name], ...own])]
      .sort((left, right) => left - right)
      .map(
        (seconds) =>
          [`${seconds}s`, t(`form.${name}.some`, { duration: describeDuration(seconds, 2, language) })] as const,
      );
    return (
      <SelectField
        label={t(`form.${name}.label`)}
        value={options[name]}
        options={[['', t(`form.${name}.none`)], ...offered]}
        onChange={(value) => onChange({ [name]: value })}
      />
    );
  };
  const limit = (name: 'from' | 'until' | 'dailyCap' | 'maxSteps', type: string, placeholder?: string): ReactNode => (
    <Field
      type={type}
      label={t(`form.limits.${name}`)}
      placeholder={placeholder}
      value={options[name]}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
  return (
    <>
      {rings && (
        <div className="field-row">
          {length('nag')}
          {length('warn')}
        </div>
      )}
      {rings && hasPhone && offPhone}
      <details className="form-more" open={(!asks && stored.text !== '') || undefined}>
        <summary>{t('form.more')}</summary>
        <div>
          {!asks && (
            <Field multiline label={t('form.text')} value={options.text} onChange={(text) => onChange({ text })} />
          )}
          <div className="field-row">
            <SelectField
              label={t('form.zone')}
              value={options.zone}
              options={[['', t('form.followDevice')], ...zoneOptions(options.zone)]}
              onChange={(zone) => onChange({ zone })}
            />
            {length('lateLimit')}
          </div>
          <div className="field-row">
            {limit('from', 'time')}
            {limit('until', 'time')}
          </div>
          {rings && !hasPhone && offPhone}
          {asks && (
            <div className="field-row">
              {limit('dailyCap', 'number', t('form.limits.none'))}
              {limit('maxSteps', 'number', String(usualSteps))}
            </div>
          )}
        </div>
      </details>
    </>
  );
}
