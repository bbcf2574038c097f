import './commands.css';
import type { ReactNode } from 'react';
import { commandsIn } from '../../../shared/commands.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { keysInWords } from '../../ui/keys.ts';
import { ReportModal } from '../../ui/Modal.tsx';

const IN_PLACE = {
  list: {
    move: '↑ ↓',
    expand: '← →',
    choose: 'X',
    chooseRange: 'Shift+↑ ↓',
    chooseAll: 'CmdOrCtrl+A',
    archive: 'Delete',
  },
  reminders: {
    done: 'Space',
    skip: 'S',
    edit: 'Enter',
    when: 'W',
    today: 'T',
    tomorrow: 'Shift+T',
    flag: 'F',
    reorder: 'Alt+↑ ↓',
    open: 'O',
    add: 'N',
    addAndOpen: 'CmdOrCtrl+Enter',
    moveTo: 'M',
    history: 'H',
    choose: 'X',
    delete: 'Delete',
    undo: 'CmdOrCtrl+Z',
    redo: 'CmdOrCtrl+Shift+Z',
  },
  messages: { toMessages: '↑', move: '↑ ↓', remind: 'R', copy: 'C', edit: 'E', regenerate: 'G', delete: 'Delete' },
  writing: { send: 'Enter', newLine: 'Shift+Enter', steer: 'CmdOrCtrl+Enter', stop: 'Esc' },
} as const;

type InPlace = { [Place in keyof typeof IN_PLACE]: keyof (typeof IN_PLACE)[Place] }[keyof typeof IN_PLACE];

export function ShortcutSheet(): ReactNode {
  const groups = [
    ...(['view', 'session', 'file'] as const).map((menu) => ({
      heading: t(`menus.${menu}`),
      lines: commandsIn(menu)
        .filter(([command]) => command !== 'redo')
        .map(([command, keys]) => [t(`commands.${command}`).replace('…', ''), keys] as const),
    })),
    ...(['reminders', 'list', 'messages', 'writing'] as const).map((place) => ({
      heading: t(`shortcuts.${place}`),
      lines: Object.entries(IN_PLACE[place]).map(([name, keys]) => [t(`shortcuts.${name as InPlace}`), keys] as const),
    })),
  ];
  return (
    <ReportModal title={t('commands.shortcuts')}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard */}
      <div className="shortcuts" tabIndex={0}>
        <div>
          {groups.map(({ heading, lines }) => (
            <section key={heading}>
              <h3 className="section-heading">{heading}</h3>
              {lines.map(([label, keys]) => (
                <p key={label} className="row">
                  <span className="grow">{label}</span>
                  <kbd>{keysInWords(keys)}</kbd>
                </p>
              ))}
            </section>
          ))}
        </div>
      </div>
    </ReportModal>
  );
}
