import { useCall } from '../../queries.ts';
import './sources.css';
import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { LONG_IDLE_DAYS, SOURCE_NAMES, type SourceFolder } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { translate } from '../../i18n.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { ReportModal } from '../../ui/Modal.tsx';
import { Section } from '../../ui/Section.tsx';
import { FoldedFiles } from '../import/FoldedFiles.tsx';

export function useSourceFolders(): SourceFolder[] | undefined {
  return useCall('source.list', {});
}

async function addFolder(before: SourceFolder[], archiveIdle: boolean): Promise<void> {
  const followedIn = (folders: SourceFolder[]): string =>
    folders.flatMap(({ followed, path }) => (followed ? path : [])).join('\n');
  const after = await call('shell.pickAndFollow', { archiveIdle });
  if (after && followedIn(after) === followedIn(before))
    showToast({ topic: 'follow', text: t('sources.alreadyFollowed') });
}

function Facts({ kind, path, sessions, followed }: SourceFolder): ReactNode {
  return (
    <span className="grow source-facts">
      <span className="one-line">
        <span className="card-title">{SOURCE_NAMES[kind]}</span> ·{' '}
        {t(followed ? 'sources.count' : 'sources.files', { count: sessions })}
      </span>
      <span className="muted small one-line" title={path}>
        {path}
      </span>
    </span>
  );
}

function Followed(folder: SourceFolder): ReactNode {
  const { kind, path, failed = [] } = folder;
  const name = SOURCE_NAMES[kind];
  const stop = async (): Promise<void> => {
    await call('source.unfollow', { path });
    showToast({ topic: path, text: t('sources.stopped', { name }) });
  };
  return (
    <>
      <div className="row">
        <Check className="followed" role="img" aria-hidden={false} aria-label={t('sources.following')} />
        <Facts {...folder} />
        <Button
          look="chip"
          aria-label={t('sources.stopNamed', { name })}
          onClick={onFirstClick(() => orReport(stop()))}
        >
          {t('sources.stop')}
        </Button>
      </div>
      <FoldedFiles
        label={t('import.failed', { count: failed.length })}
        files={failed.map((failure) => ({ ...failure, text: translate(failure.message, failure) }))}
      />
    </>
  );
}

/** Nothing is read until the user has ticked an agent and pressed Follow. */
export function SourceChoice({ folders, onFollow }: { folders: SourceFolder[]; onFollow?(): void }): ReactNode {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [archiveIdle, setArchiveIdle] = useState(false);
  const follow = async (): Promise<void> => {
    setTicked(new Set());
    for (const path of ticked) await call('source.followListed', { path, archiveIdle });
    onFollow?.();
  };
  return (
    <div className="source-choice">
      {folders.length === 0 ? (
        <p>{t('sources.none')}</p>
      ) : (
        <ul className="plain-list boxed-list">
          {folders.map((folder) => (
            <li key={folder.path}>
              {folder.followed ? (
                <Followed {...folder} />
              ) : (
                <label className="row">
                  <input
                    type="checkbox"
                    checked={ticked.has(folder.path)}
                    onChange={() => setTicked(ticked.symmetricDifference(new Set([folder.path])))}
                  />
                  <Facts {...folder} />
                </label>
              )}
            </li>
          ))}
        </ul>
      )}
      <label className="row">
        <input type="checkbox" checked={archiveIdle} onChange={({ target }) => setArchiveIdle(target.checked)} />
        {t('sources.archiveIdle', { count: LONG_IDLE_DAYS })}
      </label>
      <div className="row source-buttons">
        {folders.some(({ followed }) => !followed) && (
          <Button look="primary" isDisabled={ticked.size === 0} onPress={() => orReport(follow())}>
            {t('sources.follow')}
          </Button>
        )}
        <Button onClick={onFirstClick(() => orReport(addFolder(folders, archiveIdle)))}>
          {t('sources.addFolder')}
        </Button>
      </div>
    </div>
  );
}

export function SourceSettings(): ReactNode {
  const folders = useSourceFolders();
  return (
    <Section title={t('sources.heading')} hint={t('sources.hint')}>
      {folders && <SourceChoice folders={folders} />}
    </Section>
  );
}

export function SourcesDialog(): ReactNode {
  const folders = useSourceFolders();
  return (
    <ReportModal title={t('sources.heading')}>
      <p className="muted">{t('sources.hint')}</p>
      {folders && <SourceChoice folders={folders} onFollow={closeDialog} />}
    </ReportModal>
  );
}
