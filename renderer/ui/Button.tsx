import './controls.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'className' | 'children'> {
  look?: 'normal' | 'primary' | 'danger' | 'quiet' | 'chip' | 'link';
}

/** For a button that removes its row: by the second click of a double click, the next row is under the pointer. */
export function onFirstClick(act: () => void): (event: { detail: number }) => void {
  return ({ detail }) => {
    if (detail <= 1) act();
  };
}

export function Button({
  look = 'normal',
  icon: Icon,
  children,
  ...rest
}: Props & { icon?: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <AriaButton {...rest} className={`button ${look}`}>
      {Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

/** `label` names it for a screen reader; `hint`, if given, is a shorter tooltip. */
export function IconButton({
  look = 'quiet',
  icon: Icon,
  label,
  hint = label,
  ...rest
}: Props & { icon: LucideIcon; label: string; hint?: string }): ReactNode {
  return (
    <TooltipTrigger delay={600}>
      <AriaButton {...rest} aria-label={label} className={`button icon ${look}`}>
        <Icon />
      </AriaButton>
      <Tooltip className="tooltip" offset={4}>
        {hint}
      </Tooltip>
    </TooltipTrigger>
  );
}
