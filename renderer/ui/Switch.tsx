import './controls.css';
import type { ReactNode } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import type { ChoiceProps } from './Field.tsx';

/** A choice among a few options that are all on show. */
export function Switch<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <ToggleButtonGroup
      className="switch"
      aria-label={label}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={(keys) => onChange([...keys][0] as Value)}
    >
      {options.map(([option, words]) => (
        <ToggleButton key={option} id={option}>
          {words}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
