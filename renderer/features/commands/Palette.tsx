import { describeRule } from '../../../shared/schedule/wording.ts';
import { language, titleOf } from '../../i18n.ts';
import { isFinished, useReminders } from '../../stores/reminders.ts';
import { goToSession } from '../sessions/go-to-page.ts';
import { newReminder } from '../typing/new-reminder.ts';
import './commands.css';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { ALL_COMMANDS, commandsIn } from '../../../shared/commands.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { isAllDay } from '../../../shared/schedule/rule.ts';
import { isAskingForReminder } from '../../../shared/schedule/sentence/asking.ts';
import { fold } from '../../../shared/search.ts';
import { byRecency } from '../../../shared/session/summary.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { showReminder, showSearch } from '../../stores/navigation.ts';
import { targetSessions, useSessions } from '../../stores/sessions.ts';
import { keysInWords } from '../../ui/keys.ts';
import { inWords, sayAdded } from '../reminders/actions.ts';
import type { Offer } from '../reminders/offers.ts';
import { sessionActions } from '../sessions/actions.ts';
import { LineInput } from '../typing/LineInput.tsx';
import { type ReadSentence, useSentence } from '../typing/use-sentence.ts';
import { runCommand } from './commands.ts';

const MOST_SESSIONS = 8;
const MOST_REMINDERS = 6;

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

/** Adds it at once. What cannot be added as it stands goes to a line of a list, which says why. */
function adding(text: string, { add }: ReadSentence, chosen?: Offer): Choice['run'] {
  return () =>
    void add(undefined, chosen).then(
      (added) => sayAdded([added]),
      () => newReminder(null, text),
    );
}

/** An unclear line has one for each of its readings. */
function reminderChoices(text: string, sentence: ReadSentence): Choice[] {
  const { title = text, preview, offers } = sentence;
  if (offers.length > 0) {
    return offers.map((offer) => ({
      id: `remind ${offer.line}`,
      label: t('palette.remind', { title: offer.title }),
      aside: offer.label,
      run: adding(text, sentence, offer),
    }));
  }
  const read = typeof preview === 'string' ? undefined : preview;
  const [next] = read?.next ?? [];
  const aside = read && (next ? inWords(next, isAllDay(read.rule)) : describeRule(read.rule, read.zone, language));
  return [
    { id: 'remind', label: t('palette.remind', { title }), aside: aside ?? undefined, run: adding(text, sentence) },
  ];
}

export function Palette(): ReactNode {
  const [{ text, current }, setEntry] = useState({ text: '', current: 0 });
  const byId = useSessions((state) => state.byId);
  const sessions = useMemo(
    () => [...byId.values()].sort(byRecency).map((session) => ({ session, folded: fold(titleOf(session)) })),
    [byId],
  );
  const ordered = useReminders((state) => state.ordered);
  const reminders = useMemo(
    () =>
      ordered
        .filter((row) => !isFinished(row) && !row.reminder.wakesSession && !byId.get(row.reminder.sessionId)?.archived)
        .map((row) => ({ row, folded: fold(row.reminder.title) })),
    [ordered, byId],
  );
  const sentence = useSentence(text);
  const words = fold(text).split(/\s+/).filter(Boolean);
  const matches = (folded: string): boolean => words.every((word) => folded.includes(word));
  const choices: Choice[] = commandChoices().filter(({ label }) => matches(fold(label)));
  if (words.length > 0) {
    for (const { session } of sessions
      .values()
      .filter(({ folded }) => matches(folded))
      .take(MOST_SESSIONS)) {
      const aside = t(
        session.archived ? 'sessions.shelves.archived' : session.layout === 'list' ? 'editor.list' : 'palette.session',
      );
      choices.push({
        id: `session ${session.id}`,
        label: titleOf(session),
        aside,
        run: () => goToSession(session.id),
      });
    }
    for (const { row } of reminders
      .values()
      .filter(({ folded }) => matches(folded))
      .take(MOST_REMINDERS)) {
      const { id, title, sessionId } = row.reminder;
      const session = byId.get(sessionId);
      const aside = [session && titleOf(session), row.at && inWords(row.at, row.allDay)].filter(Boolean).join(' · ');
      choices.push({ id, label: title, aside, run: () => showReminder(id) });
    }
    const isReminder = Boolean(sentence.when) || isAskingForReminder(text);
    if (isReminder) choices.push(...reminderChoices(text, sentence));
    choices.push({
      id: 'search for',
      label: t('palette.searchFor', { text }),
      run: () => {
        showSearch(text);
        useSessions.setState({ shelf: 'open' });
        runCommand('search');
      },
    });
    if (!isReminder) choices.push(...reminderChoices(text, sentence));
  }
  const choose = ({ run }: Choice): void => {
    closeDialog();
    run();
  };
  // The library's Autocomplete moves to the first choice only after a delay, which loses a quick Enter.
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const next = (current + step + choices.length) % choices.length;
    document.getElementById(`palette-${next}`)?.scrollIntoView({ block: 'nearest' });
    const chosen = choices[current] as Choice;
    if (step !== 0) setEntry({ text, current: next });
    else if (current > 0 || chosen.id !== 'search for') choose(chosen);
    else {
      // After a paste, Enter can come before the core has said whether the line has a time.
      closeDialog();
      sentence.hasTime().then((has) => (has ? adding(text, sentence) : chosen.run)(), chosen.run);
    }
  };
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={closeDialog} className="scrim">
      <Modal className="modal palette">
        <Dialog aria-label={t('commands.palette')}>
          <LineInput
            marked={sentence.marked}
            onGiveBack={sentence.giveBack}
            autoFocus
            role="combobox"
            aria-expanded
            aria-controls="palette-choices"
            aria-activedescendant={`palette-${current}`}
            aria-label={t('palette.prompt')}
            className="input"
            placeholder={t('palette.prompt')}
            spellCheck={false}
            value={text}
            onChange={(typed) => setEntry({ text: typed, current: 0 })}
            onKeyDown={onKeyDown}
          />
          <div id="palette-choices" role="listbox" aria-label={t('commands.palette')}>
            {choices.map((choice, index) => (
              <button
                key={choice.id}
                type="button"
                id={`palette-${index}`}
                role="option"
                aria-selected={index === current}
                tabIndex={-1}
                className="row menu-item"
                onClick={() => choose(choice)}
              >
                <span className="grow one-line">{choice.label}</span>
                <span className="muted small">{choice.aside}</span>
              </button>
            ))}
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
