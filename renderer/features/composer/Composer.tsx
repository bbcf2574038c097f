import { useWritingNotes } from '../../stores/drafts.ts';
import { inTurn, record } from '../../stores/undo.ts';
import { recordAddedNote } from '../transcript/note-actions.ts';
import { newReminder } from '../typing/new-reminder.ts';
import './composer.css';
import { ArrowUp, CornerDownRight, Square } from 'lucide-react';
import type { ClipboardEvent, KeyboardEvent, ReactNode } from 'react';
import { LONGEST_TIME_PHRASE } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { isAskingForReminder } from '../../../shared/schedule/sentence/asking.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { changeDraft, returnToDraft, setWritingNotes, useDraft } from '../../stores/drafts.ts';
import { useAnsweringAgent, useHasModel } from '../../stores/models.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { goToEnd } from '../../stores/transcript.ts';
import { useWorkIn } from '../../stores/work.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { isForInputMethod } from '../../ui/keys.ts';
import { Switch } from '../../ui/Switch.tsx';
import { focusMessage } from '../transcript/message-focus.ts';
import { asAttachments, attach, changeWaitingFiles, useWaitingFiles } from './attached.ts';
import { ModelPicker } from './ModelPicker.tsx';
import { PendingWork, stopWork } from './PendingWork.tsx';
import { AttachButton, WaitingFiles } from './WaitingFiles.tsx';

/** The note is kept as it is, whatever the answer. */
function offerReminder(sessionId: string, note: string): void {
  const typed = note.trim().split('\n')[0]?.slice(0, LONGEST_TIME_PHRASE);
  const action = { label: t('composer.makeReminder'), run: () => newReminder(sessionId, typed) };
  showToast({ topic: 'offer', text: t('composer.onlyANote'), action });
}

export function Composer({ sessionId }: { sessionId: string }): ReactNode {
  const text = useDraft(sessionId);
  const hasModel = useHasModel();
  const agent = useAnsweringAgent(sessionId);
  const mayAsk = hasModel || agent !== undefined;
  const asking = useWritingNotes(({ writingNotes }) => !writingNotes.includes(sessionId)) && mayAsk;
  const work = useWorkIn(sessionId);
  const running = work?.running ?? false;
  const files = useWaitingFiles(sessionId);
  const blank = text.trim() === '' && files.length === 0;

  const send = (steer: boolean): void => {
    if (blank) return;
    changeDraft(sessionId, () => '');
    changeWaitingFiles(sessionId, () => []);
    // Or connecting a model would send it the next note.
    if (!mayAsk) setWritingNotes(sessionId, true);
    goToEnd();
    const save = async (): Promise<void> => {
      const attachments = await asAttachments(files, asking);
      if (!asking) return recordAddedNote(await call('session.addNote', { sessionId, text, attachments }));
      await call('session.send', { sessionId, text, attachments, steer });
      record({ text: t('undo.sent') });
    };
    const saving = inTurn(save());
    saving.catch(() => {
      returnToDraft(sessionId, [text]);
      changeWaitingFiles(sessionId, (since) => [...files, ...since]);
    });
    orReport(saving.then(() => !asking && isAskingForReminder(text) && offerReminder(sessionId, text)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isForInputMethod(event)) return;
    if (event.key === 'ArrowUp' && text === '') focusMessage(-1);
    if (event.key === 'Escape' && running) stopWork(sessionId);
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    send(!agent && (event.ctrlKey || event.metaKey));
  };
  const onPaste = (event: ClipboardEvent): void => {
    const { files: pasted, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text.
    if (pasted.length === 0 || (types.includes('text/html') && types.includes('text/plain'))) return;
    event.preventDefault();
    orReport(attach(sessionId, [...pasted]));
  };
  const sending = asking ? (running ? 'queue' : 'ask') : 'note';
  return (
    <>
      {work && <PendingWork work={work} />}
      <div className="composer" data-plain={!(mayAsk || running) || undefined}>
        <WaitingFiles sessionId={sessionId} />
        <textarea
          dir="auto"
          aria-label={t(asking ? 'composer.message' : 'composer.note')}
          placeholder={
            agent && sending === 'ask'
              ? t('agents.askPrompt', { name: SOURCE_NAMES[agent] })
              : t(`composer.prompts.${sending}`)
          }
          value={text}
          onChange={({ target }) => changeDraft(sessionId, () => target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div className="row composer-tools">
          {mayAsk && (
            <Switch
              label={t('composer.mode')}
              value={asking ? 'ask' : 'note'}
              options={[
                ['ask', t('composer.ask')],
                ['note', t('composer.note')],
              ]}
              onChange={(mode) => setWritingNotes(sessionId, mode === 'note')}
            />
          )}
          <span className="grow">{asking && hasModel && <ModelPicker sessionId={sessionId} />}</span>
          <AttachButton sessionId={sessionId} />
          {running && asking && !agent && !blank && (
            <IconButton
              icon={CornerDownRight}
              label={t('composer.steer')}
              hint={t('composer.steerHint')}
              onPress={() => send(true)}
            />
          )}
          {running && (
            <Button icon={Square} onPress={() => stopWork(sessionId)}>
              {t('composer.stop')}
            </Button>
          )}
          <IconButton
            look="primary"
            icon={ArrowUp}
            label={t(`composer.send.${sending}`)}
            isDisabled={blank}
            onPress={() => send(false)}
          />
        </div>
      </div>
    </>
  );
}
