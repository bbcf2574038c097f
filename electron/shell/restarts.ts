import { MINUTE } from '../../shared/instants.ts';

const MOST_A_MINUTE = 3;

/** Gives a function to call at each death, which says whether starting again is still worth it. */
export function restartBudget(): () => boolean {
  let deaths: number[] = [];
  return () => {
    deaths = [...deaths.filter((at) => performance.now() - at < MINUTE), performance.now()];
    return deaths.length <= MOST_A_MINUTE;
  };
}
