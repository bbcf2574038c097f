import { returnToMessageBox } from './attached.ts';
import './composer.css';
import { RotateCw, ShieldQuestionMark, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Approval, QueuedMessage, SessionWork } from '../../../shared/agent/work.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { describeCall } from '../../../shared/session/tool-call.ts';
import { call } from '../../api.ts';
import { translate } from '../../i18n.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button, IconButton, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { CallSections } from '../transcript/CallSections.tsx';

/** What was queued comes back to the draft, so that stopping loses nothing typed. */
export function stopWork(sessionId: string): void {
  orReport(call('session.stop', { sessionId }).then(({ withdrawn }) => returnToMessageBox(sessionId, withdrawn)));
}

export function ApprovalCard({
  approval: { id, server, tool, arguments: args, folder },
}: {
  approval: Approval;
}): ReactNode {
  const view = describeCall(tool, args);
  // The next call's card takes this one's place, so a double click must not answer it too.
  const answer = (word: 'once' | 'always' | 'deny') =>
    onFirstClick(() => orReport(call('approval.answer', { id, answer: word })));
  return (
    <section className="approval" aria-label={t('work.approval')}>
      <p className="row card-title">
        <ShieldQuestionMark />
        <span className="user-text">
          {folder ? t('agents.approval', { server, folder }) : t('work.approvalQuestion', { tool, server })}
        </span>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long arguments must be scrollable by keyboard */}
      <div className="call" tabIndex={0}>
        {folder && view.kind !== 'command' && <p className="user-text card-title">{tool}</p>}
        <CallSections view={view} />
      </div>
      <div className="row">
        <Button onClick={answer('deny')}>{t('work.deny')}</Button>
        {!folder && <Button onClick={answer('always')}>{t('work.always')}</Button>}
        <Button look="primary" onClick={answer('once')}>
          {t('work.once')}
        </Button>
      </div>
    </section>
  );
}

function Queued({ sessionId, message }: { sessionId: string; message: QueuedMessage }): ReactNode {
  const { id: messageId, kind, target, text, held, starting } = message;
  const withdraw = async (): Promise<void> => {
    const withdrawn = await call('session.withdraw', { sessionId, messageId });
    if (kind === 'prompt' || kind === 'note') await returnToMessageBox(sessionId, [withdrawn]);
  };
  const label = held ? 'held' : kind === 'prompt' && target === 'next-step' ? 'steering' : kind;
  return (
    <li className="row">
      <span className="tag">{t(`work.queued.${starting ? 'starting' : label}`)}</span>
      <span className="grow one-line" title={text.slice(0, 1000)}>
        {text.slice(0, 300)}
      </span>
      {held && (
        <Button look="chip" onPress={() => orReport(call('session.release', { sessionId, messageId }))}>
          {t('work.release')}
        </Button>
      )}
      {(held || kind !== 'notice') && (
        <IconButton icon={X} label={t('work.withdraw')} onClick={onFirstClick(() => orReport(withdraw()))} />
      )}
    </li>
  );
}

export function PendingWork({
  work: { sessionId, approval, retry, queued, running },
}: {
  work: SessionWork;
}): ReactNode {
  return (
    <div className="pending-work" aria-live="polite">
      {approval && <ApprovalCard key={approval.id} approval={approval} />}
      {retry && (
        <div className="row waiting-retry">
          <RotateCw />
          <div className="grow">
            <p>
              {t('work.retryAt')} <Time at={retry.at} />
            </p>
            <p className="muted small user-text">{translate(retry.reason, retry)}</p>
          </div>
          {!running && (
            <Button onPress={() => orReport(call('session.retry', { sessionId }))}>{t('work.retryNow')}</Button>
          )}
          {!running && <Button onPress={() => stopWork(sessionId)}>{t('composer.stop')}</Button>}
        </div>
      )}
      {queued.length > 0 && (
        <ul className="plain-list queued" aria-label={t('work.waiting')}>
          {queued.map((message) => (
            <Queued key={message.id} sessionId={sessionId} message={message} />
          ))}
        </ul>
      )}
    </div>
  );
}
