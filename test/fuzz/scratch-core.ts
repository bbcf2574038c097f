import { openCore } from '../../electron/core/core.ts';
import { FakeClock } from '../support/fake-clock.ts';

/** A real core that can reach no network. */
export function scratchCore(folder) {
  const fetch = () => Promise.reject(new Error('There is no network here'));
  const core = openCore(folder, { clock: new FakeClock('2027-02-01T07:00:00Z'), fetch, env: {} });
  core.db.pragma('synchronous = OFF');
  return core;
}
