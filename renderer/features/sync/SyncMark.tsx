import { CloudAlert, CloudCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { SyncedList } from '../../../shared/sync.ts';
import { call } from '../../api.ts';
import { say, translate } from '../../i18n.ts';
import { useReminders } from '../../stores/reminders.ts';
import { useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { inWords } from '../reminders/actions.ts';
import './sync.css';

function useSynced(sessionId: string | undefined): SyncedList | undefined {
  return useSettings(({ sync }) => sync.lists.find((list) => list.sessionId === sessionId));
}

export function lastInStep({ syncedAt }: SyncedList): string {
  return syncedAt ? t('sync.inStep', { time: inWords(syncedAt) }) : t('sync.notYet');
}

/** Beside a list's title. A click syncs it now. */
export function SyncMark({ sessionId }: { sessionId: string }): ReactNode {
  const list = useSynced(sessionId);
  if (!list) return null;
  const Icon = list.fault || list.question ? CloudAlert : CloudCheck;
  return (
    <button
      type="button"
      className="sync-mark muted small"
      title={t('sync.now')}
      onClick={() => orReport(call('sync.now', {}))}
    >
      <Icon aria-hidden />
      <span className="one-line">{lastInStep(list)}</span>
    </button>
  );
}

export function SyncQuestion({ list: { sessionId, question } }: { list: SyncedList }): ReactNode {
  if (!question) return null;
  const answer = (missing: 'keep' | 'delete') => (): void => orReport(call('sync.resume', { sessionId, missing }));
  const isGone = question.about === 'list-gone';
  return (
    <Alert>
      <p>
        {t('sync.paused')} {say(worded(`sync.asks.${question.about}`, { count: 0, ...question }))}
      </p>
      <div className="row wrap">
        <Button onPress={answer('keep')}>{t(isGone ? 'sync.putListBack' : 'sync.putBack')}</Button>
        <Button onPress={answer('delete')}>{t(isGone ? 'sync.stop' : 'sync.deleteHere')}</Button>
      </div>
    </Alert>
  );
}

/** Above a list: why it is not in step. Being offline is ordinary, so a fault is one quiet line. */
export function SyncTrouble({ sessionId }: { sessionId: string }): ReactNode {
  const list = useSynced(sessionId);
  if (!list?.fault && !list?.question) return null;
  return (
    <div className="page-column sync-trouble">
      <SyncQuestion list={list} />
      {list.fault && !list.question && (
        <p className="muted small user-text">
          {translate(list.fault.message, list.fault)} {t('sync.keepsTrying')}
        </p>
      )}
    </div>
  );
}

/** Below a list, so that a deletion made elsewhere can be undone here. */
export function DeletedElsewhere({ sessionId }: { sessionId: string }): ReactNode {
  const byId = useReminders((state) => state.byId);
  const deleted = useSynced(sessionId)?.deleted.filter(({ id }) => !byId.has(id)) ?? [];
  if (deleted.length === 0) return null;
  return (
    <details className="sync-deleted muted small">
      <summary>{t('sync.deletedElsewhere', { count: deleted.length })}</summary>
      {deleted.map(({ id, title }) => (
        <p key={id} className="row">
          <span className="one-line">{title}</span>
          <Button
            look="link"
            onPress={() => orReport(call('reminder.act', { targets: [{ id }], acts: [{ type: 'bringBack' }] }))}
          >
            {t('sync.bringBack')}
          </Button>
        </p>
      ))}
    </details>
  );
}
