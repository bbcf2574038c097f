import { ExternalLink, History, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES, type WayBack } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { say } from '../../i18n.ts';
import { askAgain, useCall } from '../../queries.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { pickModel, useAnsweringAgent, useModels } from '../../stores/models.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { Button, IconButton, onFirstClick } from '../../ui/Button.tsx';
import './sources.css';

export function useWayBack({ id: sessionId, source }: SessionSummary): WayBack | undefined {
  return useCall('session.wayBack', { sessionId }, { enabled: source !== null, isQuiet: true });
}

interface Props {
  session: SessionSummary;
  way: WayBack | undefined;
}

export function EarlierTextsButton({ session: { id: sessionId }, way }: Props): ReactNode {
  const open = (): void => openDialog({ kind: 'earlier-texts', sessionId });
  return way?.hasEarlierTexts && <IconButton icon={History} label={t('sources.earlier')} onPress={open} />;
}

async function putBack(sessionId: string): Promise<void> {
  const { caution } = await call('source.putBack', { sessionId }).finally(() => void askAgain('session.wayBack'));
  const { command } = await call('session.wayBack', { sessionId });
  if (command) await call('shell.copy', { text: command });
  showToast({ topic: 'copied', text: command ? t('sources.putBackAndCopied', { command }) : t('sources.putBackDone') });
  if (caution) showToast({ text: say(caution), error: true });
}

export function WayBackButton({ session: { source }, way }: Props): ReactNode {
  if (!source || !way) return null;
  const { command, url } = way;
  const name = SOURCE_NAMES[source.kind];
  if (url) {
    const open = (): void => orReport(call('shell.openLink', { url }));
    return <IconButton icon={ExternalLink} label={t('sources.openIn', { name })} onPress={open} />;
  }
  if (!command) return null;
  const copy = async (): Promise<void> => {
    await call('shell.copy', { text: command });
    showToast({ topic: 'copied', text: t('sources.copiedResume', { command }) });
  };
  return (
    <IconButton icon={SquareTerminal} label={t('sources.copyResume', { name })} onPress={() => orReport(copy())} />
  );
}

export function SourceGone({ session, way }: Props): ReactNode {
  const agent = useAnsweringAgent(session.id);
  const usual = useModels(({ connections }) => connections[0]);
  if (way?.stale) return <p className="muted small source-gone">{say(way.stale)}</p>;
  if (!session.source || !way?.isGone) return null;
  return (
    <p className="row muted small source-gone">
      {t('sources.gone', { name: SOURCE_NAMES[session.source.kind] })} {way.whyNotBack && say(way.whyNotBack)}
      {!way.whyNotBack && (
        <Button look="chip" onClick={onFirstClick(() => orReport(putBack(session.id)))}>
          {t('sources.putBack')}
        </Button>
      )}
      {agent && way.whyNotBack && !session.archived && (
        <Button
          look="chip"
          onPress={() =>
            usual
              ? orReport(pickModel(session.id, { connectionId: usual.id, model: usual.model }))
              : openDialog({ kind: 'connection' })
          }
        >
          {usual ? t('agents.goOnWith', { model: usual.model }) : t('models.connectAction')}
        </Button>
      )}
    </p>
  );
}
