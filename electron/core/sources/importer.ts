import { tmpdir } from 'node:os';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { oneAtATime } from '../../../shared/one-at-a-time.ts';
import type { ImportReport } from '../../../shared/transfer.ts';
import { removeStaleTemporaries } from '../base/temporary-files.ts';
import { discover } from './discovery.ts';
import { ImportRun, type RunDependencies, type RunOptions } from './import-run.ts';
import { ImportWriter } from './import-writer.ts';
import type { Found } from './source.ts';

export interface ImporterDependencies extends RunDependencies {
  /** Takes the calendars and task files among those that are named, and gives the others. */
  importReminderFiles(request: ArgsOf<'import.run'>, report: ImportReport, signal: AbortSignal): Promise<string[]>;
}

/** An agent's newest files first, so that the top of the list is there at once. Other files keep their order. */
function newestFirst(files: Found[]): Found[] {
  const timeOf = (file: Found): number => ('kind' in file && file.kind && !file.isSideFile ? file.modifiedAt : 0);
  return files.toSorted((left, right) => timeOf(right) - timeOf(left));
}

/** Runs imports, one after another: those that the user asks for, and those of following. */
export class Importer {
  readonly #deps: ImporterDependencies;
  readonly #afterOthers = oneAtATime();
  #byHand: Promise<unknown> = Promise.resolve();
  #stop = new AbortController();

  constructor(dependencies: ImporterDependencies) {
    this.#deps = dependencies;
  }

  run(request: ArgsOf<'import.run'>): Promise<ImportReport> {
    const { keepBoth = false, arm = false, bringBack } = request;
    const { signal } = this.#stop;
    const report = this.#inTurn(async () => {
      const run = new ImportRun(this.#deps, { keepBoth, arm, bringBack, signal, following: undefined });
      const paths = await this.#deps.importReminderFiles(request, run.report, signal);
      await run.run(
        newestFirst([...new Map(paths.flatMap(discover).map((found) => [found.path, found])).values()]),
        paths,
      );
      return run.report;
    });
    this.#byHand = report.catch(() => {});
    return report;
  }

  /** Brings in the files of a followed folder that have changed. */
  follow(folder: string, files: Found[], options: Omit<RunOptions, 'keepBoth' | 'arm'>): Promise<ImportRun> {
    return this.#inTurn(async () => {
      const run = new ImportRun(this.#deps, { ...options, keepBoth: false, arm: false });
      await run.run(newestFirst(files), [folder]);
      return run;
    });
  }

  readAgain(files: Found[], signal: AbortSignal): Promise<ImportReport> {
    return this.#inTurn(async () => {
      const run = new ImportRun(this.#deps, {
        keepBoth: false,
        arm: false,
        following: undefined,
        isQuiet: true,
        signal,
      });
      await run.run(files, []);
      return run.report;
    });
  }

  /** Clears away what a killed import left. For a core that has just opened, since no import may be running. */
  async tidy(): Promise<void> {
    removeStaleTemporaries(tmpdir());
    await new ImportWriter(this.#deps).discardUnfinished();
  }

  /** Ends the imports that the user asked for. The sessions that were whole by then stay. */
  async cancel(): Promise<null> {
    this.#stop.abort();
    this.#stop = new AbortController();
    await this.#byHand;
    return null;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#afterOthers(async () => {
      const result = await work();
      // Those that a full disk leaves without a repository are looked at again after the next import.
      await this.#deps.repositories.locate().catch(() => {});
      return result;
    });
  }
}
