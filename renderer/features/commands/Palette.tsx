import { titleOf } from '../../i18n.ts';
import './commands.css';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Autocomplete, Dialog, Input, Menu, MenuItem, Modal, ModalOverlay, TextField } from 'react-aria-components';
import { ALL_COMMANDS, commandsIn } from '../../../shared/commands.ts';
import { fold } from '../../../shared/search.ts';
import { byRecency } from '../../../shared/session/summary.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { selectSession, targetSessions, useSessions } from '../../stores/sessions.ts';
import { sessionActions } from '../sessions/actions.ts';
import { runCommand } from './commands.ts';
import { keysInWords } from './keys.ts';

const MOST_SESSIONS = 8;

interface Choice {
  id: string;
  label: string;
  aside?: string;
  run(): void;
}

function commandChoices(): Choice[] {
  const keys = new Map<string, string>(
    ALL_COMMANDS.map(([command, accelerator]) => [command, keysInWords(accelerator)]),
  );
  const ofSession = new Set(
    commandsIn('session').flatMap(([command]) => (command === 'undo' ? [] : command)) as string[],
  );
  const general = ALL_COMMANDS.filter(([command]) => !ofSession.has(command) && command !== 'palette');
  return [
    ...sessionActions(targetSessions()),
    ...general.map(([id]) => ({ id, label: t(`commands.${id}`), run: () => runCommand(id) })),
  ].map((choice) => ({ ...choice, aside: keys.get(choice.id) }));
}

export function Palette(): ReactNode {
  const [text, setText] = useState('');
  const [sessions] = useState(() =>
    [...useSessions.getState().byId.values()]
      .sort(byRecency)
      .map((session) => ({ session, folded: fold(titleOf(session)) })),
  );
  const words = fold(text).split(/\s+/).filter(Boolean);
  const matches = (folded: string): boolean => words.every((word) => folded.includes(word));
  const choices: Choice[] = commandChoices().filter(({ label }) => matches(fold(label)));
  if (words.length > 0) {
    for (const { session } of sessions
      .values()
      .filter(({ folded }) => matches(folded))
      .take(MOST_SESSIONS)) {
      const aside = t(session.archived ? 'sessions.shelves.archived' : 'palette.session');
      choices.push({
        id: `session ${session.id}`,
        label: titleOf(session),
        aside,
        run: () => selectSession(session.id),
      });
    }
    choices.push({
      id: 'search for',
      label: t('palette.searchFor', { text }),
      run: () => useSessions.setState({ query: text, shelf: 'open', listShown: true }),
    });
  }
  const choose = ({ run }: Choice): void => {
    closeDialog();
    run();
  };
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={closeDialog} className="scrim">
      <Modal className="modal palette">
        <Dialog aria-label={t('commands.palette')}>
          <Autocomplete inputValue={text} onInputChange={setText}>
            <TextField autoFocus aria-label={t('palette.prompt')}>
              <Input className="input" placeholder={t('palette.prompt')} spellCheck={false} />
            </TextField>
            <Menu aria-label={t('commands.palette')} items={choices} autoFocus="first">
              {(choice) => (
                <MenuItem className="row menu-item" textValue={choice.label} onAction={() => choose(choice)}>
                  <span className="grow one-line">{choice.label}</span>
                  <span className="muted small">{choice.aside}</span>
                </MenuItem>
              )}
            </Menu>
          </Autocomplete>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
