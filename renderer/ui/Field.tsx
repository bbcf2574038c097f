import './controls.css';
import { type ReactNode, useId } from 'react';
import { Input, Label, Text, TextArea, TextField, type TextFieldProps } from 'react-aria-components';

interface Props extends Omit<TextFieldProps, 'className' | 'children'> {
  label: string;
  placeholder?: string;
  multiline?: boolean;
  hint?: string;
}

export function Field({ label, placeholder, multiline, hint, ...rest }: Props): ReactNode {
  const Control = multiline ? TextArea : Input;
  return (
    <TextField {...rest} className="field">
      <Label className="section-heading">{label}</Label>
      <Control className="input" placeholder={placeholder} />
      {hint && (
        <Text slot="description" className="muted small">
          {hint}
        </Text>
      )}
    </TextField>
  );
}

export interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly (readonly [value: NoInfer<Value>, label: string])[];
  onChange(value: NoInfer<Value>): void;
}

export function SelectField<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label className="section-heading" htmlFor={id}>
        {label}
      </label>
      <select id={id} className="input" value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

export function zoneOptions(current: string): [string, string][] {
  const zones = new Set([current, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return [...zones]
    .filter(Boolean)
    .sort()
    .map((zone) => [zone, zone.replaceAll('_', ' ')]);
}
