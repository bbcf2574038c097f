import './controls.css';
import type { ReactNode } from 'react';
import { Input, Label, TextArea, TextField, type TextFieldProps } from 'react-aria-components';

interface Props extends Omit<TextFieldProps, 'className' | 'children'> {
  label: string;
  placeholder?: string;
  multiline?: boolean;
}

export function Field({ label, placeholder, multiline, ...rest }: Props): ReactNode {
  const Control = multiline ? TextArea : Input;
  return (
    <TextField {...rest} className="field">
      <Label className="section-heading">{label}</Label>
      <Control className="input" placeholder={placeholder} />
    </TextField>
  );
}
