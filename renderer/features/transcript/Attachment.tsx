import { Paperclip } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { useCall } from '../../queries.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useTranscript } from '../../stores/transcript.ts';
import { showContextMenu } from '../../ui/ActionMenu.tsx';
import { pictureActions } from './PictureDialog.tsx';

interface Props {
  name: string;
  imageId?: string;
  onRemove?: ((id: string) => void) | undefined;
}

/** An image that came with the log is shown. Anything else is only named. */
export function Attachment({ name, imageId, onRemove }: Props): ReactNode {
  const sessionId = useTranscript((state) => state.sessionId);
  const source = useCall(
    'session.image',
    { sessionId: sessionId ?? '', id: imageId ?? '' },
    { enabled: Boolean(sessionId && imageId) },
  );
  if (source && sessionId && imageId) {
    const picture = { sessionId, id: imageId, name, source, remove: onRemove && (() => onRemove(imageId)) };
    const showMenu = (event: MouseEvent): void => {
      event.preventDefault();
      showContextMenu(pictureActions(picture, () => ({ x: event.clientX, y: event.clientY })));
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
