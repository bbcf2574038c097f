import './import.css';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import type { MenuAction } from '../../ui/ActionMenu.tsx';
import { Button } from '../../ui/Button.tsx';
import { attach } from '../composer/attached.ts';
import { importDropped, importLogs, useImporting } from './actions.ts';
import { importCalendar } from './calendar-actions.ts';

export function importActions(): MenuAction[] {
  return [
    { label: t('commands.follow'), run: () => openDialog({ kind: 'sources' }) },
    { label: t('commands.importFiles'), run: () => importLogs(false) },
    { label: t('import.chatExport'), run: () => importLogs(false) },
    { label: t('commands.importFolder'), run: () => importLogs(true) },
    { label: t('settings.importCalendar'), run: importCalendar },
  ];
}

export function ImportProgress(): ReactNode {
  const progress = useImporting((state) => state.progress);
  if (!progress) return null;
  return (
    <div className="row import-progress">
      <label className="grow small muted">
        {t('import.working', { ...progress })}
        <progress value={progress.fraction} />
      </label>
      {!progress.following && (
        <Button look="chip" onPress={() => orReport(call('import.cancel', {}))}>
          {t('common.cancel')}
        </Button>
      )}
    </div>
  );
}

/** What is dropped on the message box is attached, and so are pictures dropped anywhere in its session. */
function isForMessage({ target, dataTransfer }: DragEvent): boolean {
  const arePictures = [...(dataTransfer?.items ?? [])].every(
    ({ kind, type }) => kind !== 'file' || type.startsWith('image/'),
  );
  return (
    target instanceof Element &&
    target.closest(`${arePictures ? '.session-pane' : '.session-foot'}:has(.composer)`) !== null
  );
}

/** Takes files dropped anywhere in the window. */
export function DropTarget(): ReactNode {
  const [over, setOver] = useState<'import' | 'attach' | false>(false);
  useEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const purpose = isForMessage(event) ? 'attach' : 'import';
      setOver((event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null)) && purpose);
      if (event.type !== 'drop') return;
      const files = [...event.dataTransfer.files];
      const { selectedId } = useSessions.getState();
      if (purpose === 'attach' && selectedId) orReport(attach(selectedId, files));
      else importDropped(files);
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  if (over === 'attach') return <span className="attach-target" hidden />;
  return (
    over && (
      <output className="drop-target">
        {t('import.drop')}
        {document.querySelector('.composer') && <span className="muted small">{t('import.dropToAttach')}</span>}
      </output>
    )
  );
}
