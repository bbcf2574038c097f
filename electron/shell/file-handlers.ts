import { writeFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { app, dialog, type OpenDialogOptions, type SaveDialogOptions } from 'electron';
import type { Handlers } from '../../shared/api/calls.ts';
import { typed } from '../../shared/api/rpc.ts';
import { DogearError } from '../../shared/errors.ts';
import { toIso } from '../../shared/instants.ts';
import { verbatim, worded } from '../../shared/locales/wording.ts';
import { asFileName } from '../../shared/text.ts';
import type { ImportReport } from '../../shared/transfer.ts';
import type { RestoreSource } from '../core/backup/restore.ts';
import { unwritableFile } from '../core/base/file-errors.ts';

import type { CoreHost } from './core-host.ts';
import type { Windows } from './windows.ts';

export type FileCall = `shell.${
  | `pickAnd${'Import' | 'Follow' | 'ImportCalendar' | 'ExportCalendar' | 'Export' | 'ExportOriginal' | 'BackUp'}`
  | 'bringBack'
  | 'savePicture'
  | 'importDropped'
  | 'confirmImport'
  | 'keepBoth'
  | 'latestBackup'
  | 'planRestore'
  | 'restore'
  | 'reopenStore'}`;

const A_FOLDER: OpenDialogOptions = { properties: ['openDirectory', 'showHiddenFiles'] };

/** Whatever names a file. The page never does: the user does, in a picker or by dropping it. */
export function fileHandlers(core: CoreHost, windows: Windows, dataDir: string): Handlers<FileCall> {
  const call = typed(core.call);
  /** The files that an import has asked the user about. */
  const askedAbout = new Set<string>();
  let planned: RestoreSource | undefined;
  const importing = async (
    paths: string[],
    choices: { keepBoth?: string[]; bringBack?: string[]; previews?: false } = {},
  ): Promise<ImportReport> => {
    if (Object.keys(choices).length > 0 && !paths.every((path) => askedAbout.has(path)))
      throw new DogearError('api/forbidden', worded('logs.importLogAgain'));
    const report = await call('import.run', {
      paths,
      previews: true,
      locale: app.getSystemLocale() || 'en',
      ...choices,
    });
    for (const { path } of [...report.failed, ...report.deleted]) askedAbout.add(path);
    for (const path of report.preview?.paths ?? []) askedAbout.add(path);
    return report;
  };
  const pick = async (options: OpenDialogOptions): Promise<string[]> =>
    (await dialog.showOpenDialog(windows.showMain(), options)).filePaths;
  const saveAs = async <Result>(name: string, write: (path: string) => Promise<Result>): Promise<Result | null> => {
    const extension = name.slice(name.lastIndexOf('.') + 1);
    const filters = [{ name: `*.${extension}`, extensions: [extension] }];
    const options: SaveDialogOptions = { defaultPath: name, filters, properties: ['showOverwriteConfirmation'] };
    const { filePath } = await dialog.showSaveDialog(windows.showMain(), options);
    return filePath ? write(filePath) : null;
  };
  const ofKinds = (...extensions: string[]): OpenDialogOptions['filters'] => [
    { name: extensions.map((extension) => `*.${extension}`).join(', '), extensions },
    { name: '*', extensions: ['*'] },
  ];

  return {
    'shell.pickAndImport': async ({ folder }) => {
      const paths = await pick(
        folder
          ? A_FOLDER
          : {
              properties: ['openFile', 'multiSelections', 'showHiddenFiles'],
              filters: ofKinds('jsonl', 'json', 'zip', 'zst', 'zstd', 'db', 'sqlite'),
            },
      );
      return paths.length > 0 ? importing(paths) : null;
    },
    'shell.pickAndFollow': async ({ archiveIdle }) => {
      const [path] = await pick(A_FOLDER);
      return path ? call('source.follow', { path, archiveIdle }) : null;
    },
    'shell.importDropped': ({ paths }) => importing(paths),
    'shell.keepBoth': ({ path, sessionId }) => importing([path], { keepBoth: [sessionId] }),
    'shell.bringBack': ({ path, sessionId }) => importing([path], { bringBack: [sessionId] }),
    'shell.confirmImport': ({ paths }) => importing(paths, { previews: false }),
    'shell.pickAndImportCalendar': async () => {
      const filters = ofKinds('ics', 'ical', 'csv', 'zip', 'json', 'txt', 'md');
      const paths = await pick({ filters, properties: ['openFile', 'multiSelections'] });
      return paths.length > 0 ? importing(paths) : null;
    },
    'shell.pickAndExportCalendar': () => saveAs('Dogear reminders.ics', (path) => call('calendar.export', { path })),
    'shell.pickAndExport': ({ sessionId, title, format }) =>
      saveAs(`${asFileName(title)}.${format === 'log' ? 'jsonl' : 'md'}`, (path) =>
        call('session.export', { sessionId, path, format }),
      ),
    'shell.pickAndExportOriginal': async ({ sessionId }) => {
      const [path] = await pick({ properties: ['openDirectory', 'createDirectory'] });
      return path ? call('session.exportOriginal', { sessionId, path }).then(() => ({ path })) : null;
    },
    'shell.pickAndBackUp': () =>
      saveAs(`Dogear ${toIso(Date.now()).slice(0, 10)}.db`, (path) => call('backup.write', { path })),
    'shell.savePicture': async ({ name, ...picture }) => {
      const [, extension, base64 = ''] =
        /^data:image\/(\w+);base64,(.*)/.exec((await call('session.image', picture)) ?? '') ?? [];
      if (!extension) return null;
      return saveAs(`${asFileName(parse(name).name)}.${extension}`, async (path) => {
        await writeFile(path, base64, 'base64').catch((error: unknown) => Promise.reject(unwritableFile(path, error)));
        return { path };
      });
    },
    'shell.latestBackup': ({ checked = false }) => core.latestBackup(checked),
    'shell.planRestore': async ({ from }) => {
      const [path] =
        from === 'picked' ? await pick({ defaultPath: dataDir, filters: ofKinds('db'), properties: ['openFile'] }) : [];
      const setAside =
        typeof from === 'object' && (await call('backup.setAside', {})).find((one) => one.path === from.setAside);
      const source =
        typeof from === 'object' ? setAside && { path: setAside.path } : from === 'picked' ? path && { path } : from;
      if (!source) return null;
      const plan = await core.stageRestore(source, { dryRun: true });
      // The very file that the user is shown, even if a newer backup is made meanwhile.
      planned = plan.restored === null ? 'nothing' : { path: plan.restored };
      return plan;
    },
    'shell.restore': async ({ bringBack }) => {
      if (!planned) throw new DogearError('api/forbidden', verbatim('No backup has been chosen.'));
      await core.restore(planned, bringBack);
      planned = undefined;
      return null;
    },
    'shell.reopenStore': async () => {
      await core.reopen();
      return null;
    },
  };
}
