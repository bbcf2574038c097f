import './overlays.css';
import type { ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';

export interface MenuAction {
  label: string;
  run(): void;
}

/** As a function, they are worked out only when the menu opens. */
type Actions = MenuAction[] | (() => MenuAction[]);

function Items({ actions }: { actions: Actions }): ReactNode {
  return (
    <Menu>
      {(typeof actions === 'function' ? actions() : actions).map(({ label, run }) => (
        <MenuItem key={label} className="menu-item" onAction={run}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** `children` is the button that opens it. */
export function ActionMenu({ actions, children }: { actions: Actions; children: ReactNode }): ReactNode {
  return (
    <MenuTrigger>
      {children}
      <Popover className="menu" placement="bottom end" offset={4}>
        <Items actions={actions} />
      </Popover>
    </MenuTrigger>
  );
}
