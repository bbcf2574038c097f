import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { fold } from '../../../shared/search.ts';
import { displayTitle, INBOX_TITLE } from '../../../shared/session/summary.ts';
import type { SyncedList } from '../../../shared/sync.ts';
import { call } from '../../api.ts';
import { say, translate } from '../../i18n.ts';
import { askAgain, useCall } from '../../queries.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { changeSettings, useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Section } from '../../ui/Section.tsx';
import { lastInStep, SyncQuestion } from './SyncMark.tsx';

interface Choice {
  name: string;
  /** None for a list that only the server has. */
  sessionId?: string | undefined;
  synced?: SyncedList | undefined;
  isOnServer?: boolean;
}

function ListChoice({ name, sessionId, synced, isOnServer }: Choice): ReactNode {
  const [isAdding, setIsAdding] = useState(false);
  const toggle = async (): Promise<void> => {
    setIsAdding(!synced);
    try {
      await (synced ? call('sync.remove', { sessionId: synced.sessionId }) : call('sync.add', { name, sessionId }));
      await askAgain('sync.serverLists');
    } finally {
      setIsAdding(false);
    }
  };
  const whereabouts = isOnServer ? (sessionId ? 'sync.inBoth' : 'sync.onServer') : 'sync.here';
  return (
    <li>
      <label className="row">
        <input
          type="checkbox"
          checked={isAdding || synced !== undefined}
          onChange={() => isAdding || orReport(toggle())}
        />
        <span className="grow one-line">{name}</span>
        <span className="muted small">{synced ? lastInStep(synced) : t(isAdding ? 'sync.notYet' : whereabouts)}</span>
      </label>
      {synced?.fault && <p className="muted small user-text">{translate(synced.fault.message, synced.fault)}</p>}
      {synced && <SyncQuestion list={synced} />}
    </li>
  );
}

function ListChoices({ synced }: { synced: SyncedList[] }): ReactNode {
  const onServer = useCall('sync.serverLists', {}, { isQuiet: true }) ?? [];
  const sessions = useSessions((state) => state.byId);
  const syncedOf = (id: string): SyncedList | undefined => synced.find(({ sessionId }) => sessionId === id);
  const here = [...sessions.values()]
    .filter(({ id, layout, archived }) => !archived && (layout === 'list' || syncedOf(id)))
    .map((session): Choice => ({ name: displayTitle(session), sessionId: session.id, synced: syncedOf(session.id) }));
  const names = new Set(here.map(({ name }) => fold(name)));
  const others = [...new Set([...onServer, INBOX_TITLE])].filter((name) => !names.has(fold(name)));
  const choices = [...here, ...others.map((name): Choice => ({ name }))].sort((left, right) =>
    left.name.localeCompare(right.name),
  );
  return (
    <ul className="plain-list boxed-list sync-lists" aria-label={t('sync.lists')}>
      {choices.map((choice) => (
        <ListChoice
          key={choice.sessionId ?? choice.name}
          {...choice}
          isOnServer={onServer.some((name) => fold(name) === fold(choice.name))}
        />
      ))}
    </ul>
  );
}

function NtfyChoice(): ReactNode {
  const answer = useSettings(({ settings }) => settings.ntfyForSynced);
  const choose = (ntfyForSynced: boolean): void => orReport(changeSettings({ ntfyForSynced }));
  if (answer !== null)
    return (
      <label className="row">
        <input type="checkbox" checked={answer} onChange={({ target }) => choose(target.checked)} />
        {t('sync.ntfyToo')}
      </label>
    );
  return (
    <Alert>
      <p>{say(worded('sync.askNtfy'))}</p>
      <div className="row">
        <Button onPress={() => choose(false)}>{t('sync.ntfyNo')}</Button>
        <Button onPress={() => choose(true)}>{t('sync.ntfyYes')}</Button>
      </div>
    </Alert>
  );
}

export function SyncSettings(): ReactNode {
  const { url, user, lists } = useSettings((state) => state.sync);
  const hasNtfy = useSettings(({ phone }) => phone.address !== null);
  const connect = (): void => openDialog({ kind: 'sync' });
  return (
    <Section title={t('sync.heading')} hint={t('sync.hint')}>
      {url ? (
        <div className="sync-settings">
          <p className="user-text">{t('sync.connected', { user, server: new URL(url).host })}</p>
          <ListChoices synced={lists} />
          {hasNtfy && lists.length > 0 && <NtfyChoice />}
          <div className="row">
            <Button onPress={connect}>{t('sync.change')}</Button>
            <Button onPress={() => orReport(call('sync.disconnect', {}))}>{t('sync.disconnect')}</Button>
          </div>
        </div>
      ) : (
        <Button onPress={connect}>{t('sync.connectAction')}</Button>
      )}
    </Section>
  );
}
