import type { ComponentProps, ReactNode } from 'react';
import { locale } from '../../i18n.ts';
import { listed } from '../sessions/listed.ts';

interface Props extends Omit<ComponentProps<'button'>, 'children' | 'onClick'> {
  icon: ReactNode;
  label: string;
  isCurrent: boolean;
  /** A count, which is left out when it is zero, or a few quiet words. */
  aside?: ReactNode;
  onOpen(): void;
}

/** One line of the sidebar. */
export function SidebarEntry({ icon, label, isCurrent, aside, onOpen, ...rest }: Props): ReactNode {
  const open = (): void => {
    listed.ids = [];
    onOpen();
  };
  return (
    <button {...rest} type="button" className="nav-item" aria-current={isCurrent ? 'page' : undefined} onClick={open}>
      {icon}
      <span className="grow one-line" dir="auto">
        {label}
      </span>{' '}
      <span className="one-line nav-aside">
        {typeof aside === 'number' ? aside > 0 && aside.toLocaleString(locale) : aside}
      </span>
    </button>
  );
}
