export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Gives a function that starts each piece of work when the one before has ended, however that ended. */
export function oneAtATime(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
