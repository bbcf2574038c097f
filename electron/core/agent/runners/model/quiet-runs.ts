import { textOf } from '../../../../../shared/session/content.ts';
import type { Message } from '../../../../../shared/session/events.ts';
import { pendingKindOf } from '../../../../../shared/session/pending-kind.ts';
import { isQuiet } from '../../../../../shared/session/reminder-message.ts';

// They go in batches, so that between two of those the start of the request stays as it is and can be cached.
const MOST_RUNS = 48;
const MOST_TOKENS = 16_000;
const KEPT_RUNS = 3;

/** Finds the scheduled runs that had nothing to report. It depends on the log alone, so a restart drops the same ones. */
export class QuietRuns<Entry extends { tokens: number }> {
  #runs: Entry[][] = [];
  /** A run that is retried goes on over several turns. */
  #open: { entries: Entry[]; lastText: string } | undefined;

  observe(entry: Entry, message: Message): void {
    const kind = pendingKindOf(message);
    if (kind === 'run') this.#open = { entries: [], lastText: '' };
    // What a person said stays, with the answer to it.
    if (kind === 'prompt') this.#open = undefined;
    if (!this.#open || kind === 'note' || kind === 'notice') return;
    this.#open.entries.push(entry);
    if (message.role === 'assistant') this.#open.lastText = textOf(message.content).trim() || this.#open.lastText;
  }

  /** A turn has completed. Gives the entries that are to be left out from now on. */
  completed(): Entry[] {
    if (this.#open && isQuiet(this.#open.lastText)) this.#runs.push(this.#open.entries);
    this.#open = undefined;
    const droppable = this.#runs.slice(0, -KEPT_RUNS).flat();
    if (this.#runs.length <= MOST_RUNS && droppable.reduce((sum, { tokens }) => sum + tokens, 0) <= MOST_TOKENS)
      return [];
    this.#runs = this.#runs.slice(-KEPT_RUNS);
    return droppable;
  }
}
