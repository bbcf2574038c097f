import './overlays.css';
import type { ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';

export interface MenuAction {
  label: string;
  run(): void;
}

/** `children` is the button that opens it. */
export function ActionMenu({ actions, children }: { actions: MenuAction[]; children: ReactNode }): ReactNode {
  return (
    <MenuTrigger>
      {children}
      <Popover className="menu" placement="bottom end" offset={4}>
        <Menu>
          {actions.map(({ label, run }) => (
            <MenuItem key={label} className="menu-item" onAction={run}>
              {label}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
