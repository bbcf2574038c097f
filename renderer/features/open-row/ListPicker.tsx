import './picker.css';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { fold } from '../../../shared/search.ts';
import { withDelegators } from '../../../shared/session/delegation.ts';
import { byRecency, type SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { explain, titleOf } from '../../i18n.ts';
import { closeDialog, type Dialog } from '../../stores/dialogs.ts';
import { findInbox, findSession, listsIn, useSessions } from '../../stores/sessions.ts';
import { Button } from '../../ui/Button.tsx';
import { isForInputMethod } from '../../ui/keys.ts';
import { Modal } from '../../ui/Modal.tsx';
import { Popover } from '../../ui/Popover.tsx';
import { moveToSession, nameReminders } from '../reminders/actions.ts';

const MOST_OFFERED = 50;

type Props = Extract<Dialog, { kind: 'reminder-move' }>;

interface Offer {
  key: string;
  label: string;
  /** It may have to be made first. */
  session(): Promise<SessionSummary>;
}

/** The lists first, in their order, and then the other sessions. */
function useOffers({ reminders, returnTo }: Props, typed: string): Offer[] {
  const sessions = useSessions((state) => state.byId);
  const leaving = new Set(returnTo?.sessionIds);
  const fits = (title: string): boolean => fold(title).includes(fold(typed));
  const isUsable = (session: SessionSummary): boolean =>
    !reminders.every(({ sessionId }) => sessionId === session.id) &&
    fits(titleOf(session)) &&
    !withDelegators(session.id, findSession).some(({ id }) => leaving.has(id));
  const lists = listsIn(sessions);
  const others = [...sessions.values().filter(({ layout, archived }) => layout !== 'list' && !archived)].sort(
    byRecency,
  );
  const found = [...lists, ...others].values().filter(isUsable).take(MOST_OFFERED);
  const isNew = typed !== '' && ![t('lists.inbox'), ...lists.map(titleOf)].some((title) => fold(title) === fold(typed));
  return [
    !findInbox(sessions) &&
      fits(t('lists.inbox')) && { key: 'inbox', label: t('lists.inbox'), session: () => call('session.inbox', {}) },
    ...found.map((session) => ({ key: session.id, label: titleOf(session), session: async () => session })),
    isNew && {
      key: 'new',
      label: t('lists.newNamed', { title: typed }),
      session: () => call('session.create', { title: typed, layout: 'list' }),
    },
  ].filter((offer) => offer !== false);
}

function Choices(props: Props): ReactNode {
  const [{ typed, current }, setEntry] = useState({ typed: '', current: 0 });
  const [state, setState] = useState<{ isBusy?: true; error?: string }>({});
  const offers = useOffers(props, typed.trim());
  const id = useId();
  const choose = (offer: Offer | undefined): void => {
    if (!offer || state.isBusy) return;
    setState({ isBusy: true });
    offer
      .session()
      .then((session) => moveToSession(props.reminders, session))
      .then(closeDialog, (error: unknown) => setState({ error: explain(error) }));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || isForInputMethod(event)) return;
    event.preventDefault();
    if (step === 0) return void choose(offers[current]);
    const next = Math.max(0, Math.min(current + step, offers.length - 1));
    setEntry({ typed, current: next });
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <>
      <input
        // biome-ignore lint/a11y/noAutofocus: it has just been opened for this
        autoFocus
        className="input"
        role="combobox"
        aria-expanded={offers.length > 0}
        aria-controls={offers.length > 0 ? id : undefined}
        aria-activedescendant={offers.length > 0 ? `${id}-${current}` : undefined}
        aria-label={t('editor.findList')}
        placeholder={t('editor.findList')}
        value={typed}
        onChange={({ target }) => setEntry({ typed: target.value, current: 0 })}
        onKeyDown={onKeyDown}
      />
      {state.error && <p role="alert">{state.error}</p>}
      {offers.length > 0 && (
        <div id={id} role="listbox" className="list-choices" aria-label={t('editor.list')}>
          {offers.map((offer, index) => (
            <button
              key={offer.key}
              id={`${id}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === current}
              className="menu-item one-line"
              onClick={() => choose(offer)}
            >
              {offer.label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** Beside its row, or in the place of the archive dialog that it came from. */
export function ListPicker(props: Props): ReactNode {
  const { reminders, anchor } = props;
  const label = t('reminders.moveHeading', { what: nameReminders(reminders.length, reminders[0]?.title) });
  return anchor ? (
    <Popover anchor={anchor} label={label}>
      <Choices {...props} />
    </Popover>
  ) : (
    <Modal title={label} buttons={<Button onPress={closeDialog}>{t('common.cancel')}</Button>}>
      <Choices {...props} />
    </Modal>
  );
}
