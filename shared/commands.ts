/** Everything that the menus, the palette and the keyboard can do, by menu, with its shortcut if it has one. */
const COMMAND_MENUS = {
  file: {
    newSession: 'CmdOrCtrl+N',
    newList: 'CmdOrCtrl+T',
    capture: 'CmdOrCtrl+Shift+N',
    importFiles: 'CmdOrCtrl+O',
    importFolder: 'CmdOrCtrl+Shift+O',
    follow: '',
    importCalendar: 'CmdOrCtrl+Shift+I',
    exportCalendar: 'CmdOrCtrl+Shift+L',
    backUp: 'CmdOrCtrl+Shift+B',
    settings: 'CmdOrCtrl+,',
  },
  session: {
    newReminder: 'CmdOrCtrl+R',
    remindAbout: 'CmdOrCtrl+Shift+R',
    write: 'CmdOrCtrl+L',
    find: 'CmdOrCtrl+F',
    outline: 'CmdOrCtrl+J',
    rename: 'F2',
    pin: 'CmdOrCtrl+D',
    snooze: 'CmdOrCtrl+S',
    exportMarkdown: 'CmdOrCtrl+Shift+S',
    exportLog: 'CmdOrCtrl+Shift+X',
    archive: 'CmdOrCtrl+E',
    undo: 'CmdOrCtrl+Shift+E',
    redo: '',
  },
  view: {
    palette: 'CmdOrCtrl+K',
    search: 'CmdOrCtrl+Shift+F',
    inbox: 'CmdOrCtrl+7',
    today: 'CmdOrCtrl+1',
    upcoming: 'CmdOrCtrl+2',
    anytime: 'CmdOrCtrl+8',
    sessions: 'CmdOrCtrl+3',
    archived: 'CmdOrCtrl+4',
    tidy: 'CmdOrCtrl+5',
    catchUp: '',
    logbook: 'CmdOrCtrl+6',
    previous: 'CmdOrCtrl+[',
    next: 'CmdOrCtrl+]',
  },
  help: { shortcuts: 'CmdOrCtrl+/', installCommand: '', about: '' },
} as const;

export type MenuName = keyof typeof COMMAND_MENUS;
export type Command = { [Menu in MenuName]: keyof (typeof COMMAND_MENUS)[Menu] }[MenuName];

export function commandsIn(menu: MenuName): [Command, string][] {
  return Object.entries(COMMAND_MENUS[menu]) as [Command, string][];
}

const MENU_NAMES = Object.keys(COMMAND_MENUS) as MenuName[];
export const ALL_COMMANDS = MENU_NAMES.flatMap(commandsIn);
