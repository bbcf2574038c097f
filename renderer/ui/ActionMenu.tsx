import { call } from '../api.ts';
import { orReport } from '../stores/toasts.ts';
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

/** The system's own menu, at the pointer. */
export function showContextMenu(actions: MenuAction[]): void {
  if (actions.length === 0) return;
  const labels = actions.map(({ label }) => label);
  orReport(call('shell.contextMenu', { labels }).then((index) => actions[index ?? -1]?.run()));
}
