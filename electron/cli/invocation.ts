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
