// A place in an order is a short text, and places sort as text. There is always room between two, so a move writes one row.
import { generateKeyBetween, generateNKeysBetween } from 'fractional-indexing';
import type { SettingsStore } from '../base/settings.ts';

/** A row that is done or in another list may have a place between two neighbours. A random one is unlikely to be its. */
const RANDOM_HALVINGS = 11;

/** Writers must hold a queue slot. */
export class Places {
  readonly #settings: SettingsStore;

  constructor(settings: SettingsStore) {
    this.#settings = settings;
  }

  /** After every place that has been given out. */
  atEnd(count = 1): string[] {
    const places = generateNKeysBetween(this.#settings.get('lastPlace') ?? null, null, count);
    this.#settings.set('lastPlace', places.at(-1) as string);
    return places;
  }

  /** In order. With nothing below they go to the end, and with nothing above to the start. */
  between(above: string | undefined, below: string | undefined, count: number): string[] {
    if (!below) return this.atEnd(count);
    let low = above || generateKeyBetween(null, below);
    // The neighbours have changed places since the caller saw them, or share one.
    let high = low < below ? below : `${low}1`;
    for (let step = 0; step < RANDOM_HALVINGS; step++) {
      const middle = generateKeyBetween(low, high);
      if (Math.random() < 0.5) low = middle;
      else high = middle;
    }
    return generateNKeysBetween(low, high, count);
  }
}
