import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DogearError, hasCode, WordedError, wordsOf } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/instants.ts';
import { inEnglish, type Wording, type Words, worded } from '../../../shared/locales/wording.ts';
import type { BackupFile, RestorePlan } from '../../../shared/transfer.ts';
import { causeInWords, unreadable } from '../base/file-errors.ts';
import { refuseOwnFile } from '../base/own-files.ts';
import { removeIndex } from '../search/index-file.ts';
import { changeCopy, describeBackup, listBackups, REMOVE_STAMP } from '../store/backup-list.ts';
import { isDaily, isMarkedDamaged } from '../store/backup-names.ts';
import { createStore, storePath, upgradeCopy } from '../store/open-store.ts';
import { checkRestorePoint, isRestorePoint, unpackRestorePoint } from '../store/restore-points.ts';
import { checkBackup, writeBackup } from './backup-files.ts';
import { holdBackCommands } from './restored-commands.ts';
import { carryOver } from './restored-sessions.ts';

const SIDE_FILES = ['-wal', '-shm'];
const MARK_RESTORED = `INSERT OR REPLACE INTO settings VALUES ('wasRestored', 'true'), ('isNewlyRestored', 'true');
  DELETE FROM settings WHERE name = 'phoneSince'`;

export type RestoreSource = 'latest' | 'nothing' | { path: string };

export interface RestoreOptions {
  /** Only says what restoring would do. */
  dryRun?: boolean | undefined;
  /** Sessions that were deleted for good, and are wanted back. */
  bringBack?: string[] | undefined;
}

function stagedPath(dataDir: string): string {
  return `${storePath(dataDir)}.restore`;
}

/** Said of the backup itself. The error names the copy that was being checked, which the user has never seen. */
function whyUnusable(error: unknown): Words {
  if (error instanceof WordedError && !(error instanceof DogearError)) return error.wording;
  if (!(error instanceof DogearError)) return worded('files.sentence', { cause: causeInWords(error) });
  const { key, values } = error.wording;
  if (key === 'files.damagedStore') return { key: 'files.itCannotBeRead', values };
  return key === 'files.writtenNewerDogear' ? { key: 'files.itIsNewer', values } : error.wording;
}

function nothingChanged(refusals: Words[]): DogearError {
  return new DogearError('backup/unusable', worded('files.nothingChanged', { cause: refusals }));
}

function withWarnings(staged: Omit<RestorePlan, 'warnings' | 'wordings'>, wordings: Wording[]): RestorePlan {
  return { ...staged, warnings: wordings.map((wording) => inEnglish(wording)), wordings };
}

function unpackInto(copy: string, point: string): void {
  writeFileSync(copy, '', { mode: 0o600 });
  using closing = new DisposableStack();
  unpackRestorePoint(
    point,
    closing.adopt(new Sqlite(copy), (db) => db.close()),
  );
}

/** Gives what is damaged in it, if anything, and how many of its commands wait for the user. */
function stageFile(
  dataDir: string,
  backup: string,
  { dryRun, bringBack = [] }: RestoreOptions,
): { damage: Wording | undefined; heldBack: number } & Pick<RestorePlan, 'takenAway' | 'deletedSince'> {
  const copy = join(dataDir, 'restore.new');
  const tidy = (): void => {
    for (const ending of ['', ...SIDE_FILES]) rmSync(copy + ending, { force: true });
  };
  try {
    refuseOwnFile(backup);
    if (!statSync(backup).isFile()) throw new WordedError(worded('files.notFile'));
  } catch (error) {
    throw unreadable(backup, error);
  }
  try {
    tidy();
    // A store that was set aside may have its latest changes in its journal.
    if (existsSync(`${backup}-wal`)) writeBackup({ storePath: backup, path: copy }).toArray();
    else if (isRestorePoint(backup)) unpackInto(copy, backup);
    else copyFileSync(backup, copy);
    chmodSync(copy, 0o600);
    const damage = checkBackup(copy, copy);
    changeCopy(copy, `${REMOVE_STAMP}; ${MARK_RESTORED}`);
    upgradeCopy(copy);
    const heldBack = holdBackCommands(copy, storePath(dataDir));
    const sessions = carryOver(copy, storePath(dataDir), { bringBack, dryRun });
    if (!dryRun) renameSync(copy, stagedPath(dataDir));
    return { damage, heldBack, ...sessions };
  } catch (error) {
    throw new DogearError(
      'backup/unusable',
      worded('files.cannotRestore', { path: backup, cause: whyUnusable(error) }),
    );
  } finally {
    tidy();
  }
}

function stageWithWarnings(dataDir: string, backup: string, older: string[], options: RestoreOptions): RestorePlan {
  const { damage, heldBack, ...sessions } = stageFile(dataDir, backup, options);
  const commands = heldBack > 0 ? [worded('agents.heldBack', { n: heldBack })] : [];
  const staged = { restored: backup, madeAt: describeBackup(backup).madeAt, ...sessions };
  if (!damage) return withWarnings(staged, commands);
  const clean = older.find((path) => isDaily(dataDir, path) && !isMarkedDamaged(path));
  const warning = worded('files.holdsDamageRest', { path: backup, cause: damage });
  return withWarnings(staged, [
    clean ? worded('files.olderWasClean', { cause: warning, path: clean }) : warning,
    ...commands,
  ]);
}

function stageNothing(dataDir: string, { dryRun }: RestoreOptions): RestorePlan {
  const copy = join(dataDir, 'restore.new');
  createStore(copy);
  const sessions = carryOver(copy, storePath(dataDir), { dryRun });
  if (dryRun) rmSync(copy);
  else renameSync(copy, stagedPath(dataDir));
  return withWarnings({ restored: null, madeAt: null, ...sessions }, []);
}

function stageLatest(dataDir: string, options: RestoreOptions): RestorePlan {
  const paths = listBackups(dataDir).map(({ path }) => path);
  if (paths.length === 0) throw new DogearError('backup/unusable', worded('files.noBackup', { path: dataDir }));
  const refusals: Words[] = [];
  for (const [index, path] of paths.entries()) {
    try {
      const staged = stageWithWarnings(dataDir, path, paths.slice(index + 1), options);
      const instead = refusals.length > 0 ? [worded('files.olderRestored', { cause: refusals, path })] : [];
      return withWarnings(staged, [...instead, ...staged.wordings]);
    } catch (error) {
      refusals.push(wordsOf(error));
    }
  }
  throw nothingChanged(refusals);
}

/** The newest backup. With `checked`, the one that restoring the latest would take, which means reading it whole. */
export function latestBackup(dataDir: string, checked: boolean): BackupFile | null {
  const isUsable = ({ path }: BackupFile): boolean => {
    try {
      refuseOwnFile(path);
      if (isRestorePoint(path)) checkRestorePoint(path);
      else checkBackup(path, path);
      return true;
    } catch {
      return false;
    }
  };
  return listBackups(dataDir).find((backup) => !checked || isUsable(backup)) ?? null;
}

/** Checks a backup and leaves a copy for the next opening to put in place. The latest is the newest that can be used. */
export function stageRestore(dataDir: string, source: RestoreSource, options: RestoreOptions = {}): RestorePlan {
  if (source === 'latest') return stageLatest(dataDir, options);
  if (source === 'nothing') return stageNothing(dataDir, options);
  const paths = listBackups(dataDir).map(({ path }) => path);
  const older = paths.includes(source.path) ? paths.slice(paths.indexOf(source.path) + 1) : [];
  try {
    return stageWithWarnings(dataDir, source.path, older, options);
  } catch (error) {
    throw hasCode(error, 'backup/unusable') ? nothingChanged([error.wording]) : error;
  }
}

/** Sets the present store aside, and puts a staged one in its place. Cut off anywhere, it is finished next time. */
export function finishRestore(dataDir: string, now: number): string | undefined {
  const store = storePath(dataDir);
  const staged = stagedPath(dataDir);
  if (!existsSync(staged)) return undefined;
  const gathering = join(dataDir, 'set-aside', 'unfinished');
  mkdirSync(gathering, { recursive: true, mode: 0o700 });
  for (const ending of ['', ...SIDE_FILES])
    if (existsSync(store + ending)) renameSync(store + ending, storePath(gathering) + ending);
  removeIndex(store);
  let folder = join(dataDir, 'set-aside', toIso(now).replaceAll(':', '-'));
  while (existsSync(folder)) folder += '+';
  const wasThere = readdirSync(gathering).length > 0;
  if (wasThere) renameSync(gathering, folder);
  else rmdirSync(gathering);
  renameSync(staged, store);
  return wasThere ? folder : undefined;
}
