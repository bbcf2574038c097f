import { Paperclip } from 'lucide-react';
import type { MouseEvent } from 'react';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { useTranscript } from '../../stores/transcript.ts';
import { pictureActions } from './PictureDialog.tsx';

interface Props {
  name: string;
  imageId?: string;
  onRemove?: ((id: string) => void) | undefined;
}

/** An image that came with the log is shown. Anything else is only named. */
export function Attachment({ name, imageId, onRemove }: Props): ReactNode {
  const sessionId = useTranscript((state) => state.sessionId);
  const [source, setSource] = useState<string | null>(null);
  useEffect(() => {
    if (sessionId && imageId) orReport(call('session.image', { sessionId, id: imageId }).then(setSource));
  }, [sessionId, imageId]);
  if (source && sessionId && imageId) {
    const picture = { sessionId, id: imageId, name, source, remove: onRemove && (() => onRemove(imageId)) };
    const showMenu = (event: MouseEvent): void => {
      event.preventDefault();
      const actions = pictureActions(picture, () => ({ x: event.clientX, y: event.clientY }));
      orReport(
        call('shell.contextMenu', { labels: actions.map(({ label }) => label) }).then((index) =>
          actions[index ?? -1]?.run(),
        ),
      );
    };
    return (
      <button
        type="button"
        className="attached-image"
        title={t('picture.enlarge')}
        onClick={() => openDialog({ kind: 'picture', picture })}
        onContextMenu={showMenu}
      >
        <img src={source} alt={name} />
      </button>
    );
  }
  return (
    <p className="row muted">
      <Paperclip />
      <span className="one-line">{name}</span>
    </p>
  );
}
