import { FileText, Paperclip, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { orReport } from '../../stores/toasts.ts';
import { IconButton, onFirstClick } from '../../ui/Button.tsx';
import { attach, changeWaitingFiles, useWaitingFiles } from './attached.ts';

export function WaitingFiles({ sessionId }: { sessionId: string }): ReactNode {
  const files = useWaitingFiles(sessionId);
  if (files.length === 0) return null;
  return (
    <ul className="plain-list row wrap waiting-files" aria-label={t('composer.attached')}>
      {files.map(({ id, name, thumbnail }) => (
        <li key={id} className="row small">
          {thumbnail ? <img src={thumbnail} alt="" /> : <FileText />}
          <span className="one-line">{name}</span>
          <IconButton
            icon={X}
            label={t('common.removeNamed', { name })}
            onClick={onFirstClick(() => changeWaitingFiles(sessionId, (all) => all.filter((file) => file.id !== id)))}
          />
        </li>
      ))}
    </ul>
  );
}

export function AttachButton({ sessionId }: { sessionId: string }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const take = (input: HTMLInputElement): void => {
    orReport(attach(sessionId, [...(input.files ?? [])]));
    // Or the same file could not be picked again.
    input.value = '';
  };
  return (
    <>
      <input ref={picker} type="file" multiple hidden onChange={({ target }) => take(target)} />
      <IconButton
        icon={Paperclip}
        label={t('composer.attach')}
        hint={t('composer.attachHint')}
        onPress={() => picker.current?.click()}
      />
    </>
  );
}
