import { type Command, InvalidArgumentError } from 'commander';
import { type Caller, typed } from '../../shared/api/rpc.ts';
import { chooseDataDir } from '../core/owner/data-folder.ts';
import { say, sayJson } from './output.ts';
import { reachCore } from './reach-core.ts';

/** What every command gets from the options that they all share. */
export class Invocation {
  readonly #program: Command;

  constructor(program: Command) {
    this.#program = program;
  }

  get json(): boolean {
    return this.#program.opts().json === true;
  }

  get dataDir(): string {
    return chooseDataDir(this.#program.opts().dataDir);
  }

  /** How the user writes dates. The C locale says nothing, so Node's own default stands. */
  get locale(): string {
    const { LC_ALL, LC_TIME, LANG } = process.env;
    const [, language, region] = /^([a-z]{2,3})(?:_([A-Z]{2}))?(?:[.@]|$)/.exec(LC_ALL || LC_TIME || LANG || '') ?? [];
    return language ? [language, region].filter(Boolean).join('-') : new Intl.DateTimeFormat().resolvedOptions().locale;
  }

  get call(): Caller {
    return typed(reachCore(this.dataDir));
  }

  print<Result>(result: Result, forPeople: (result: Result) => string): void {
    if (this.json) sayJson(result);
    else say(forPeople(result));
  }
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text) || !Number.isSafeInteger(Number(text))) {
    throw new InvalidArgumentError('It must be a whole number from 0 up.');
  }
  return Number(text);
}

export function instant(text: string): number {
  const day = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d))?$/i.exec(text)?.[1];
  // Date.parse would roll 30 February over into March.
  const real = day !== undefined && !Number.isNaN(Date.parse(text)) && new Date(day).toISOString().startsWith(day);
  if (!real) throw new InvalidArgumentError('It must be an instant, as in 2027-03-05T14:00:00Z.');
  return Date.parse(text);
}
